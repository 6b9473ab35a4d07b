// The rows' neighbours, found from the columns alone, so that they are the same whatever the groups are.
import { preparationsFor } from '@core/choose/views';
import type { Points } from '@core/data/points';
import { fenceOf, insideFence } from '@core/features/fence';
import type { Prepared } from '@core/features/prepare';
import { scalingOf } from '@core/features/scaling';
import { findingTraits } from '@core/features/traits';
import { paced, type Job } from '@core/job';
import { neighbourMap, placesOn, type NeighbourMap } from '@core/neighbours/map';
import { remember } from '../../remember';
import type { Analysis } from '../analysis';

const numbers = new WeakMap<Prepared, number>();
let latest = 0;

function keyOf({ data, recipe: { settings } }: Analysis): unknown {
  if (!numbers.has(data)) numbers.set(data, ++latest);
  return [numbers.get(data), settings.scale, settings.transform];
}

/** Columns in one unit stay in it. Others are standardised, after a logarithm if they are skewed. */
export const neighbourSpace = remember(1, keyOf, async ({ job, data, recipe: { settings } }) => {
  const inside = insideFence(data, await fenceOf(job, data));
  await paced(job, findingTraits(inside));
  const preparations = preparationsFor(inside, settings);
  const { scale, transform } = preparations.findLast((own) => own.scale === 'none') ?? preparations[0];
  return { inside, scaling: scalingOf(inside, scale, transform) };
});

const mapOf = remember(1, keyOf, async (analysis) => {
  const { job } = analysis;
  const { inside, scaling } = await neighbourSpace(analysis);
  job.report({ stage: 'Laying out the map', fraction: null });
  return paced(job, neighbourMap(job.machine, inside, scaling));
});

const placesOfAll = new WeakMap<NeighbourMap, Float64Array[]>();

/** Returns x and y. Those of the whole table are kept, since a selection or an export after any change needs them again. */
export async function mapPlaces(job: Job, analysis: Analysis, points: Points): Promise<Float64Array[]> {
  const [map, isWhole] = [await mapOf(analysis), points === analysis.data.points];
  const places = (isWhole ? placesOfAll.get(map) : null) ?? (await paced(job, placesOn(job.machine, map, points)));
  if (isWhole) placesOfAll.set(map, places);
  return places;
}
