import { fileURLToPath } from 'node:url';

const folder = (name: string): string => fileURLToPath(new URL(`src/${name}`, import.meta.url));

/** The same as `paths` in tsconfig.base.json. */
export const alias = Object.fromEntries(
  ['kernel', 'core', 'shared', 'engine'].map((name) => [`@${name}`, folder(name)]),
);

/** These load on every start and are made of many files, so bundling them saves a fifth of a second each time. */
export const BUNDLED = ['zod', 'numfmt', '@stdlib/math-base-special-gammainc'];
