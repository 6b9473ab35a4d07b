import { fileURLToPath } from 'node:url';

const folder = (name: string): string => fileURLToPath(new URL(`src/${name}`, import.meta.url));

/** The same as `paths` in tsconfig.base.json. */
export const alias = Object.fromEntries(
  ['kernel', 'core', 'shared', 'engine'].map((name) => [`@${name}`, folder(name)]),
);
