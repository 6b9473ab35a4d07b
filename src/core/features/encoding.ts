// From the user's columns to the kernel's dimensions, and from a centre back again.
import { range, sum } from '../arrays';
import { logFor, loggedColumn, type Log } from '../data/logs';
import type { Dimension } from './prepare';
import { ascending } from '../data/sort-order';
import { InputError } from '../input-error';
import type { Settings } from '../settings';
import { flatRows, standardisedRows } from './curves';
import { leastValuesIn, rowsWithFewerValues } from './few-values';
import { levelFinder } from './level-key';

/**
 * A column as numbers, with NaN where it is missing. With `levels`, a value is its level's place among them, from 1.
 */
export interface Variable {
  name: string;
  values: Float64Array;
  levels: string[] | null;
}

/** What was said of a column. */
export interface Treatment {
  type: string;
  transform: 'auto' | 'none' | 'log';
}

export type Feature =
  /** A curve takes its logarithm here, before its row is standardised. Other amounts take theirs in the scaling. */
  | { name: string; kind: 'amount'; log?: Log }
  /** Levels in an order, numbered from 1. */
  | { name: string; kind: 'scale'; levels: string[] }
  /** Two levels in one dimension: their own numbers, or else 0 and 1. */
  | { name: string; kind: 'flag'; levels: string[] }
  /** One indicator for each level. The `pooled` levels, if any, share the last. */
  | { name: string; kind: 'category'; levels: string[]; pooled?: string[] };

/** Fitted with a model and saved beside it, so that new rows are prepared as the first were. */
export interface Encoding {
  features: Feature[];
  /** Whether the amounts of each row are standardised among themselves. */
  byShape?: boolean;
  /** Whether a row whose amounts are all equal, and so has no shape, counts as having no values. */
  skipsFlat?: boolean;
  /** A row with fewer values than this counts as having none. */
  leastValues?: number;
}

/**
 * The centres on one feature, in the user's terms, with an entry for each cluster. A scale's amounts count its steps
 * from 1.
 */
export type CenterColumn =
  { name: string; amounts: number[]; steps?: string[] } | { name: string; levels: string[]; shares: number[][] };

const MIN_LEVEL_SHARE = 0.01;
const MAX_LEVELS = 30;
const MIN_CURVE_POINTS = 3;

const widthOf = (feature: Feature): number => (feature.kind === 'category' ? feature.levels.length : 1);

export const dimensionCount = ({ features }: Encoding): number => sum(features.map(widthOf));

/** For each dimension, the place of its feature. */
export const featurePlaces = ({ features }: Encoding): number[] =>
  features.flatMap((feature, k) => range(widthOf(feature)).map(() => k));

const areNumbers = (levels: string[]): boolean =>
  levels.every((level) => level.trim() !== '' && Number.isFinite(Number(level))) &&
  new Set(levels.map(Number)).size === levels.length;

export const flagValues = (levels: string[]): number[] => (areNumbers(levels) ? levels.map(Number) : [0, 1]);

/** Rare levels are pooled: each would add a dimension, and none could describe a cluster. */
function category(name: string, values: Float64Array, levels: string[]): Feature {
  const counts = new Float64Array(levels.length);
  for (const code of values) if (code > 0) counts[code - 1]++;
  const least = MIN_LEVEL_SHARE * sum(counts);
  const byCount = range(levels.length).sort((a, b) => counts[b] - counts[a]);
  const common = new Set(byCount.slice(0, MAX_LEVELS).filter((level) => counts[level] >= least));
  const pooled = levels.filter((_, level) => !common.has(level));
  if (pooled.length < 2) return { name, kind: 'category', levels };
  return {
    name,
    kind: 'category',
    levels: [...levels.filter((_, level) => common.has(level)), `${pooled.length} rarer values`],
    pooled,
  };
}

function featureOf({ name, values, levels }: Variable, { type, transform }: Treatment, byShape: boolean): Feature {
  if (!levels) {
    const sorted = byShape && transform === 'log' ? ascending(values) : null;
    return { name, kind: 'amount', ...(sorted?.length && { log: logFor(sorted, sorted[0]) }) };
  }
  if (type === 'scale') return { name, kind: 'scale', levels };
  return type === 'flag' && levels.length === 2 ? { name, kind: 'flag', levels } : category(name, values, levels);
}

export function fitEncoding(
  variables: Variable[],
  treatments: Treatment[],
  { byShape, fewValues }: Pick<Settings, 'byShape' | 'fewValues'>,
): Encoding {
  const features = variables.map((variable, k) => featureOf(variable, treatments[k], byShape));
  const points = features.filter(({ kind }) => kind === 'amount').length;
  if (byShape && points < MIN_CURVE_POINTS) {
    throw new InputError(
      'no-curves',
      `Grouping by shape needs at least ${MIN_CURVE_POINTS} columns of numbers, and the table has ${points}.`,
      {
        label: 'Group by values',
        settings: { byShape: false },
      },
    );
  }
  const leastValues = fewValues === 'skip' ? leastValuesIn(variables.map(({ values }) => values)) : 1;
  const skipsFlat = byShape && fewValues === 'skip' && points === features.length;
  return {
    features,
    ...(byShape && { byShape }),
    ...(skipsFlat && { skipsFlat }),
    ...(leastValues > 1 && { leastValues }),
  };
}

export const dimensionsOf = ({ features, byShape }: Encoding, treatments: Treatment[]): Dimension[] =>
  features.flatMap((feature, k): Dimension[] => {
    if (feature.kind === 'category') return feature.levels.map(() => ({ kind: 'indicator', category: k }));
    if (feature.kind !== 'amount') return [{ kind: 'amount', transform: 'none' }];
    return [byShape ? { kind: 'curve' } : { kind: 'amount', transform: treatments[k].transform }];
  });

/**
 * Each row's place among the feature's levels, from 0. Levels are matched by name, and an unseen one counts as
 * missing.
 */
export function placesOf(feature: Exclude<Feature, { kind: 'amount' }>, { values, levels }: Variable): Float64Array {
  const last = feature.levels.length - 1;
  const placeOf = levelFinder([...feature.levels, ...((feature.kind === 'category' && feature.pooled) || [])]);
  const places = (levels ?? []).map(placeOf).map((place) => (place < 0 ? NaN : Math.min(place, last)));
  return values.map((code) => places[code - 1] ?? NaN);
}

function encoded(feature: Feature, variable: Variable): Float64Array[] {
  if (feature.kind === 'amount') return [loggedColumn(variable.values, feature.log)];
  const places = placesOf(feature, variable);
  if (feature.kind === 'scale') return [places.map((place) => place + 1)];
  if (feature.kind === 'category')
    return feature.levels.map((_, own) => places.map((place) => (place >= 0 ? Number(place === own) : NaN)));
  const numbers = flagValues(feature.levels);
  return [places.map((place) => numbers[place] ?? NaN)];
}

/** `variables` are in the order of the features. */
export function encode(
  { features, byShape, skipsFlat, leastValues = 1 }: Encoding,
  variables: Variable[],
): Float64Array[] {
  const parts = features.map((feature, k) => encoded(feature, variables[k]));
  const curve = byShape ? parts.filter((_, k) => features[k].kind === 'amount') : [];
  standardisedRows(curve.flat()).forEach((column, at) => (curve[at][0] = column));
  const skipped = rowsWithFewerValues(
    parts.map(([first]) => first),
    leastValues,
  ).concat(skipsFlat ? flatRows(variables.map(({ values }) => values)) : []);
  if (skipped.length === 0) return parts.flat();
  return parts.flat().map((column) => {
    const blanked = column.slice();
    for (const row of skipped) blanked[row] = NaN;
    return blanked;
  });
}

export function decodeCenters({ features }: Encoding, centers: number[][]): CenterColumn[] {
  let end = 0;
  return features.map((feature): CenterColumn => {
    const { name } = feature;
    const first = end;
    end += widthOf(feature);
    const amounts = centers.map((center) => center[first]);
    if (feature.kind === 'amount') return { name, amounts };
    const { levels } = feature;
    if (feature.kind === 'scale') return { name, amounts, steps: levels };
    if (feature.kind === 'category') return { name, levels, shares: centers.map((center) => center.slice(first, end)) };
    if (areNumbers(levels)) return { name, amounts };
    return { name, levels, shares: amounts.map((share) => [1 - share, share]) };
  });
}
