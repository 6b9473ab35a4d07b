// From the user's columns to the kernel's dimensions, and from a centre back again.

/** A column as numbers, with NaN where it is missing. With `levels`, a value is its level's place among them, from 1. */
export interface Variable {
  name: string;
  values: Float64Array;
  levels: string[] | null;
}

export type Feature =
  | { name: string; kind: 'amount' }
  /** One indicator for each level. */
  | { name: string; kind: 'category'; levels: string[] };

/** Fitted with a model and saved beside it, so that new rows are prepared as the first were. */
export interface Encoding {
  features: Feature[];
}

/** The centres on one feature, in the user's terms, with an entry for each cluster. */
export type CenterColumn = { name: string; amounts: number[] } | { name: string; levels: string[]; shares: number[][] };

const widthOf = (feature: Feature): number => (feature.kind === 'category' ? feature.levels.length : 1);

export const dimensionCount = ({ features }: Encoding): number =>
  features.reduce((total, feature) => total + widthOf(feature), 0);

export const fitEncoding = (variables: Variable[]): Encoding => ({
  features: variables.map(({ name, levels }) =>
    levels ? { name, kind: 'category', levels } : { name, kind: 'amount' },
  ),
});

/** Levels are matched by name, and one that the encoding never saw counts as missing. */
function indicators(known: string[], { values, levels }: Variable): Float64Array[] {
  const places = (levels ?? []).map((level) => known.indexOf(level));
  return known.map((_, own) => values.map((code) => (places[code - 1] >= 0 ? Number(places[code - 1] === own) : NaN)));
}

/** `variables` are in the order of the features. */
export const encode = ({ features }: Encoding, variables: Variable[]): Float64Array[] =>
  features.flatMap((feature, k) =>
    feature.kind === 'category' ? indicators(feature.levels, variables[k]) : [variables[k].values],
  );

export function decodeCenters({ features }: Encoding, centers: number[][]): CenterColumn[] {
  let end = 0;
  return features.map((feature) => {
    const first = end;
    end += widthOf(feature);
    return feature.kind === 'category'
      ? { name: feature.name, levels: feature.levels, shares: centers.map((center) => center.slice(first, end)) }
      : { name: feature.name, amounts: centers.map((center) => center[first]) };
  });
}
