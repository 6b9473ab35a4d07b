// Where a result came from, and how to get it again.
import { DEFAULT_SETTINGS, USUAL_TOLERANCE } from '@core/settings';
import { VERSION } from '@shared/about';
import { DISTANCE_LABELS, METHOD_NAMES, SCALE_LABELS, SPACE_LABELS, START_LABELS } from '@shared/wording/labels';
import type { Result } from '@shared/result';
import { checksum } from '../files/project-file';
import type { Source } from '../source';
import type { Cell } from '../tables/reading/grid';

const forShell = (word: string): string =>
  /^[\w.,:+/-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
const inList = (name: string): string => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);

type Flags = [flag: string, value: string | number | boolean | null][];

async function inputFlags(source: Source, { recipe, columns }: Result): Promise<Flags> {
  if (recipe.kind === 'image')
    return recipe.saved
      ? []
      : [
          ['--color-space', recipe.colorSpace],
          ['--smooth', recipe.smooth],
        ];
  if (source.kind !== 'table') return [];
  const { reading, roles } = recipe;
  const table = await source.table(reading);
  const nameOf = (k: number | null): string | null => (k === null ? null : table.columns[k].name);
  const readingFlags: Flags = [
    ['--sheet', reading.sheet],
    ['--encoding', reading.encoding],
    ['--separator', reading.separator],
    ['--decimal', reading.decimal],
    ['--header-row', reading.headerRow],
  ];
  return [
    ...readingFlags.filter(([flag, value]) => flag === '--sheet' || value !== 'auto'),
    ['--columns', recipe.saved ? null : columns.map(inList).join(',')],
    ['--weight', nameOf(roles.weight)],
    ['--label', nameOf(roles.knownClass)],
  ];
}

function fitFlags({ settings, image }: Result): Flags {
  const unusual = <K extends keyof typeof DEFAULT_SETTINGS>(key: K) =>
    settings[key] === DEFAULT_SETTINGS[key] ? null : settings[key];
  return [
    ['-c', settings.centers ? null : settings.clusters],
    ['--start', settings.centers?.map((center) => center.join(',')).join(';') ?? null],
    ['-m', settings.fuzziness],
    ['--scale', image ? null : settings.scale],
    ['--distance', settings.distance],
    ['--method', unusual('method')],
    ['--noise-distance', unusual('noiseDistance')],
    ['--missing', image ? null : unusual('missing')],
    ['--init', unusual('init')],
    ['--candidates', unusual('candidates')],
    ['--restarts', settings.restarts],
    ['--seed', settings.seed],
    ['--stop', unusual('stop')],
    ['--tolerance', settings.tolerance === USUAL_TOLERANCE[settings.stop] ? null : settings.tolerance],
    ['--max-iter', unusual('maxIterations')],
  ];
}

/** The command in pieces that each belong on one line. It is for a POSIX shell, in the folder of the input. */
export async function repeatCommand(source: Source, result: Result): Promise<string[]> {
  const { saved, kind } = result.recipe;
  const verb = saved ? ['predict', 'model.json'] : [kind === 'table' ? 'cluster' : 'segment'];
  const flags = [...(saved ? [] : fitFlags(result)), ...(await inputFlags(source, result))];
  const pieces = flags.flatMap(([flag, value]) =>
    value === null || value === false ? [] : [value === true ? [flag] : [flag, String(value)]],
  );
  return [['sfumato', ...verb, source.file.name.replace(/^-/, './-')], ...pieces].map((words) =>
    words.map(forShell).join(' '),
  );
}

export function settingRows({ settings, image, recipe }: Result): [string, Cell][] {
  const ofInput: [string, Cell][] = image
    ? [
        ['Colour space', SPACE_LABELS[image.space]],
        ['Smoothing', recipe.kind === 'image' && recipe.smooth ? 'On' : 'Off'],
      ]
    : [
        ['Scaling', SCALE_LABELS[settings.scale]],
        ['Missing values', settings.missing === 'drop' ? 'Rows dropped' : 'Partial distance'],
      ];
  const start =
    settings.init === 'kmeans++' ? `k-means++, best of ${settings.candidates}` : START_LABELS[settings.init];
  return [
    ['Method', METHOD_NAMES[settings.method]],
    ['Clusters', settings.clusters],
    ['Fuzziness (m)', settings.fuzziness],
    ['Distance', DISTANCE_LABELS[settings.distance]],
    ...(settings.method === 'noise' ? [['Noise distance', settings.noiseDistance] as [string, Cell]] : []),
    ...ofInput,
    ['Start', settings.centers ? 'Given centres' : start],
    ['Starts', settings.restarts],
    ['Seed', settings.seed],
    ['Stop rule', settings.stop === 'centers' ? 'Largest centre move' : 'Largest membership change'],
    ['Tolerance', settings.tolerance],
    ['Iteration limit', settings.maxIterations],
  ];
}

export const inputRows = ({ file }: Source): [string, Cell][] => [
  ['Input', file.name],
  ['SHA-256', checksum(file.bytes)],
  ['Sfumato version', VERSION],
];
