import { fileURLToPath } from 'node:url';

const folder = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

/** The same as `paths` in tsconfig.base.json. */
export const alias = { '@core': folder('core'), '@shared': folder('shared'), '@engine': folder('main/engine') };
