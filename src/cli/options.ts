// The flags, and their translation into settings. The shared schema does the checking.
import { Option, type Command } from 'commander';
import Papa from 'papaparse';
import type { Settings } from '@core/settings';
import { toRgb } from '@shared/colors';
import { AUTO_READING, readingSchema, type Reading } from '@shared/recipe';
import { problemWith, settingsSchema } from '@shared/settings/fit';
import type { z } from '@shared/zod';

/** A wrong call, as opposed to input that cannot be used. */
export class UsageError extends Error {}

export interface Flags extends Partial<Record<keyof Settings | keyof Reading | 'maxIter', unknown>> {
  centers?: string;
  start?: string;
  threads?: unknown;
  stability?: boolean;
  columns?: string;
  label?: string;
  weight?: string;
  colorSpace?: unknown;
  smooth?: boolean;
  sharedPalette?: boolean;
  labels?: string;
  layers?: string;
  outDir?: string;
  out?: string[];
  title?: string;
  notes?: string;
  json?: boolean;
}

const numberOrWord = (text: string): number | string =>
  text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text.toLowerCase();
const valued = (flags: string, help: string): Option => new Option(flags, help).argParser(numberOrWord);
const plain = (flags: string, help: string): Option => new Option(flags, help);

export const fitOptions = (clusters: number): Option[] => [
  valued('-c, --clusters <count>', `1 to 255, or auto (default: ${clusters})`),
  valued('--min-clusters <count>', 'the fewest that auto tries (default: 2)'),
  valued('--max-clusters <count>', 'the most that auto tries (default: 10)'),
  valued('-m, --fuzziness <m>', 'a number above 1, or auto (default)'),
  valued('--distance <name>', 'euclidean (default), manhattan or chebyshev'),
  valued('--method <name>', 'fcm (default), gk for stretched groups, or noise for outliers'),
  valued('--noise-distance <delta>', 'for --method noise: a distance after scaling, or auto (default)'),
  valued('--init <name>', 'kmeans++ (default), farthest or random'),
  valued('--candidates <count>', 'rows tried for each k-means++ centre (default: 5)'),
  plain('--centers <file>', 'a table of starting centres, in the original units; sets the count'),
  plain('--start <centres>', 'the same, inline: "1,2;5,6", or "#aa7744;#ffffff"').conflicts('centers'),
  valued('--restarts <count>', 'starts to try (default: 10)'),
  valued('--seed <number>', '(default: 1)'),
  valued('--stop <rule>', 'memberships (default) or centers'),
  valued('--tolerance <number>', '0 runs to --max-iter (default: 1e-5, or 1e-3 for centers)'),
  valued('--max-iter <count>', '(default: 4000)'),
  plain('--stability', 'also test each cluster on 100 resamples'),
];

export const featureOptions = (): Option[] => [
  valued('--scale <name>', 'auto (default), none, z, range or robust'),
  valued('--missing <rule>', 'partial (default) keeps rows with gaps; drop leaves them out'),
  plain('--columns <a,b>', 'the features (default: the numeric columns that look like measurements)'),
  plain('--weight <column>', 'row weights'),
];

export const readingOptions = (): Option[] => [
  plain('--label <column>', 'known classes to compare with'),
  plain('--sheet <name>', 'the sheet of a workbook'),
  valued('--separator <name>', 'comma, semicolon, tab, pipe, spaces or none (default: auto)'),
  valued('--decimal <mark>', 'point or comma (default: auto)'),
  valued('--header-row <line>', 'the line with the column names, or 0 for none (default: auto)'),
  valued('--encoding <name>', 'such as utf-8 or windows-1250 (default: auto)'),
];

export const colorOptions = (): Option[] => [
  valued('--color-space <name>', 'lab (default), oklab or rgb'),
  plain('--smooth', "use each pixel's neighbours, for noisy images"),
  plain('--out-dir <folder>', 'segments and labels for each image, and shares.csv'),
  plain('--shared-palette', 'fit one palette to all the images'),
];

export const maskOptions = (): Option[] => [
  plain('--labels <file.png>', 'a grey PNG of cluster numbers, 0 where transparent'),
  plain('--layers <folder>', 'a mask, a membership map and a cut-out for each cluster'),
];

export const outputOptions = (): Option[] => [
  new Option(
    '--out <file>',
    'may repeat: .csv, .xlsx, .html, .json (model), .sfumato; for images also .png, .gpl',
  ).argParser((path, earlier: string[] | undefined) => [...(earlier ?? []), path]),
  plain('--title <text>', "the report's title"),
  plain('--notes <text>', "the report's notes"),
  valued('--threads <count>', '(default: all cores)'),
  plain('--json', 'print the summary as JSON'),
];

export const withOptions = (command: Command, ...groups: Option[][]): Command =>
  groups.flat().reduce((built, option) => built.addOption(option), command);

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const problem = problemWith(schema, value);
  if (problem) throw new UsageError(problem);
  return schema.parse(value);
}

const given = (flags: object, keys: object): object =>
  Object.fromEntries(Object.entries(flags).filter(([key, value]) => key in keys && value !== undefined));

export function inlineCenters(text: string): number[][] {
  return text
    .split(';')
    .map((center) =>
      /^\s*#[\da-f]{6}\s*$/i.test(center)
        ? toRgb(center.trim())
        : center.split(',').map((value) => (value.trim() ? Number(value) : NaN)),
    );
}

export function settingsFrom(flags: Flags, usual: Settings, centers: number[][] | null): Settings {
  const settings = checked(settingsSchema, {
    ...usual,
    ...given({ ...flags, maxIterations: flags.maxIter }, usual),
    centers,
  });
  if (centers && flags.clusters !== undefined && flags.clusters !== centers.length) {
    throw new UsageError(`There are ${centers.length} starting centres, which sets the count. Leave out -c.`);
  }
  if (flags.noiseDistance !== undefined && settings.method !== 'noise')
    throw new UsageError('--noise-distance has a meaning only with --method noise.');
  return settings;
}

const SPELLED: Record<string, string> = {
  ',': 'comma',
  '.': 'point',
  ';': 'semicolon',
  '|': 'pipe',
  '\t': 'tab',
  '\\t': 'tab',
  ' ': 'spaces',
};

export function readingFrom(flags: Flags): Reading {
  const spelled = (value: unknown): unknown => SPELLED[String(value)] ?? value;
  return checked(readingSchema, {
    ...AUTO_READING,
    ...given({ ...flags, separator: spelled(flags.separator), decimal: spelled(flags.decimal) }, AUTO_READING),
  });
}

/** A name that holds a comma is quoted, as in a CSV. */
export function namesFrom(list: string): string[] {
  const names = Papa.parse<string[]>(list, { delimiter: ',' })
    .data.flat()
    .map((name) => name.trim());
  if (names.length === 0 || new Set(names).size < names.length)
    throw new UsageError('--columns needs one or more names, each only once.');
  return names;
}
