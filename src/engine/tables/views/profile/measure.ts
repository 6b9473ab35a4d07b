import type { Variable } from '@core/features/encoding';
import { InputError } from '@core/input-error';
import { clusterCount } from '@core/groups/groups';
import type { ColumnSpec } from '@shared/tables/columns';
import { testedFigures, type ColumnProfile, type Profiles } from '@shared/tables/profiles';
import type { Analysis } from '../../analysis';
import { textColumnsOf } from '../../privacy/text-columns';
import { rowWordOf } from '../../row-word';
import { variableOf } from '../../variables';
import { weightsAreCounts } from '../../weighting';
import { columnLabels, profiledSpecs } from '../labels';
import { measureColumn } from './column';
import { headingsOf } from './headings';
import { largeColumnMeasurer } from './large';
import { corrected, starsOf } from './tests';

/** Null for a column that cannot be read as its type, such as one with too many levels. It never stops the others. */
function describing({ table }: Analysis, spec: ColumnSpec): Variable | null {
  try {
    return variableOf(table, spec);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Corrects the cells' tests for their number, in place. Figures that no table shows lose theirs. */
function correctCells(columns: ColumnProfile[]): void {
  const figures = columns.flatMap(testedFigures);
  const ps = corrected(figures.flatMap((figure) => figure.ps));
  for (const { amounts, levels } of columns)
    for (const figure of [amounts ?? [], levels ?? []].flat()) figure.ps.fill(NaN);
  figures.forEach((figure, i) => (figure.ps = ps.slice(i * figure.ps.length, (i + 1) * figure.ps.length)));
}

/** It leaves `groups` empty. */
export async function measure(analysis: Analysis): Promise<Profiles> {
  const { job, recipe, result, table, variables, assignment, data } = analysis;
  const groups = clusterCount(result.model);
  // A row that was set aside would bend the overall figures, and make a test of chance look sure.
  const own =
    result.names.length > groups ? assignment.labels.map((label) => (label > groups ? 0 : label)) : assignment.labels;
  const members = { labels: own, weights: data.points.weights, groups, areCounts: weightsAreCounts(table, recipe) };
  const labels = columnLabels(analysis);
  const privacies = new Map(textColumnsOf(table, recipe).map(({ name, privacy }) => [name, privacy]));
  const measured = [];
  const starredPs: (number | null)[] = [];
  const measureLarge = largeColumnMeasurer(members);
  for (const [k, spec] of profiledSpecs(recipe.columns).entries()) {
    await job.pause();
    const { name } = table.columns[spec.place];
    const feature = k < variables.length ? k : null;
    const variable = feature === null ? describing(analysis, spec) : variables[feature];
    if (!variable) continue;
    const isPlainFeature = feature !== null && !variable.levels;
    const column =
      (isPlainFeature ? measureLarge?.(variable.values) : null) ?? measureColumn(variable, spec.type, members);
    if (column.counts.every((count) => count === 0)) continue;
    const { cautiousP, p, ...figures } = column;
    const privacy = privacies.get(name) ?? 'clear';
    measured.push({
      name,
      place: spec.place,
      given: spec.label,
      label: labels[k],
      feature,
      privacy,
      ...figures,
      p: feature === null ? p : null,
    });
    starredPs.push(feature === null ? cautiousP : null);
  }
  const stars = starsOf(starredPs);
  const headings = headingsOf(measured);
  const columns = measured.map(({ given, ...column }, k) => ({
    ...column,
    isRelabelled: given !== null,
    ...headings[k],
    stars: stars[k],
  }));
  for (const isClustered of [true, false])
    correctCells(columns.filter(({ feature }) => (feature !== null) === isClustered));
  return {
    columns: columns.sort((a, b) => b.strength - a.strength),
    groups: [],
    withheld: [],
    rowWord: rowWordOf(table, recipe, analysis.fileName),
  };
}
