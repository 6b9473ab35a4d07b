// The plane that parts a result's groups most, and the columns that span it.
import { gather } from '@core/arrays';
import { hasGaps } from '@core/data/column-facts';
import { pickRows, unweighted, type Points } from '@core/data/points';
import { correlation } from '@core/data/correlation';
import { partingPlane } from '@core/features/discriminant';
import { featurePlaces, type Feature } from '@core/features/encoding';
import { projected } from '@core/features/projection';
import { workingColumn } from '@core/features/transform';
import { centersOf } from '@core/groups/groups';
import { paced } from '@core/job';
import type { Arrow } from '@shared/tables/views';
import { remember } from '../../remember';
import type { Analysis } from '../analysis';
import { drawnMembers } from './drawn-rows';
import { columnLabels } from './labels';

const FITTED_ROWS = 3000;
const MAX_ARROWS = 6;
/** In letters. An arrow's label can wrap. */
const LABEL_WIDTH = 110;
/** As a share of the longest. */
const MIN_LENGTH = 0.4;
/** In radians. Of many columns that point the same way, as neighbours in a spectrum do, the strongest stands for all. */
const MIN_ANGLE = 0.2;

const lengthOf = ({ x, y }: Arrow): number => Math.hypot(x, y);

function levelOf(feature: Feature, place: number): string | null {
  if (feature.kind === 'category') return feature.levels[place];
  const isWorded = feature.kind === 'flag' && feature.levels.some((level) => Number.isNaN(Number(level)));
  return isWorded ? feature.levels[1] : null;
}

function clearest(arrows: Arrow[]): Arrow[] {
  const sorted = arrows.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const long = sorted.filter((own) => lengthOf(own) > MIN_LENGTH * lengthOf(sorted[0]));
  if (long.length <= MAX_ARROWS) return long;
  const kept: Arrow[] = [];
  for (const arrow of long) {
    const isAlong = (other: Arrow): boolean =>
      arrow.x * other.x + arrow.y * other.y > Math.cos(MIN_ANGLE) * lengthOf(arrow) * lengthOf(other);
    if (kept.length < MAX_ARROWS && !kept.some(isAlong)) kept.push(arrow);
  }
  return kept;
}

export const planeOf = remember(
  2,
  ({ result }: Analysis) => [result.id, result.recipe.columns],
  async (analysis) => {
    const { job, data, result, assignment } = analysis;
    const { model, encoding, names } = result;
    const rows = drawnMembers(analysis, FITTED_ROWS);
    const points = unweighted(pickRows(data.points, rows).columns);
    const labels = gather(assignment.labels, rows);
    const projection = await paced(job, partingPlane(job.machine, points, labels, names.length, model.scaling));
    const places = await paced(job, projected(job.machine, projection, points));
    const [features, titles] = [featurePlaces(encoding), columnLabels(analysis, LABEL_WIDTH)];
    const arrows: Arrow[] = [];
    for (const [k, feature] of features.entries()) {
      await job.pause();
      const values = workingColumn(model, points.columns[k], k);
      const [x, y] = places.map((side) => correlation(values, side));
      const level = levelOf(encoding.features[feature], k - features.indexOf(feature));
      arrows.push({ feature, label: titles[feature], level, x, y });
    }
    return { projection, arrows: clearest(arrows) };
  },
);

/** A missing value counts as that of the row's centre. The mean of all rows would draw the row out of its group. */
export async function planePlaces(
  analysis: Analysis,
  points: Points,
  labels: ArrayLike<number>,
): Promise<Float64Array[]> {
  const { job, result } = analysis;
  const centers = centersOf(result.model);
  const columns = points.columns.map((values, k) =>
    hasGaps(values)
      ? values.map((value, i) => (Number.isNaN(value) ? (centers.at(labels[i] - 1)?.[k] ?? NaN) : value))
      : values,
  );
  return paced(job, projected(job.machine, (await planeOf(analysis)).projection, { ...points, columns }));
}
