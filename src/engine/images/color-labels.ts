import { sliceRows, unweighted, type Points } from '@core/data/points';
import { placesIn } from '@core/groups/groups';
import { unionLabels, type UnionLabels } from '@core/groups/unions';
import type { Job } from '@core/job';
import { membershipsOf, sliceLength, softened, type Model } from '@core/model';
import { columnsIn, type PixelSpace, type Values } from './pixel-space';

export interface ClassModel {
  model: Model;
  space: PixelSpace;
  /** Each class's clusters. */
  classes: number[][];
  /** Format 1 had no classes, so there a pixel keeps its cluster whatever the names are. */
  byCluster?: boolean;
}

/** `points` are the same colours in the model's space, where a fit has them already. */
type Colors = Values & { points?: Points };

/** The colours as points in the model's space, a slice at a time. */
export async function* colorSlices(
  job: Job,
  { model, space }: ClassModel,
  { points, ...values }: Colors,
): AsyncGenerator<{ first: number; points: Points }> {
  const [colors, rows] = [values.bands[0].length, sliceLength(model)];
  for (let first = 0; first < colors; first += rows) {
    await job.pause();
    job.report({ stage: 'Labelling the pixels', fraction: first / colors });
    const bands = values.bands.map((band) => band.subarray(first, first + rows));
    yield {
      first,
      points: points ? sliceRows(points, first, first + rows) : unweighted(columnsIn(space, values, bands)),
    };
  }
}

/** A colour is also unsure where the softened model finds it so, or gives it to another class. */
function addRivals({ labels, rivals }: UnionLabels, soft: UnionLabels, classOf: number[]): void {
  for (let i = 0; i < labels.length; i++) {
    const winner = classOf[soft.labels[i] - 1];
    rivals[i] = winner === classOf[labels[i] - 1] ? soft.rivals[i] || rivals[i] : winner + 1;
  }
}

/** Each colour's cluster, and the class that it might as well be in. */
export async function colorLabels(job: Job, classed: ClassModel, values: Colors): Promise<UnionLabels> {
  const { model, classes, byCluster } = classed;
  const [softer, classOf, colors] = [softened(model), placesIn(classes), values.bands[0].length];
  const [labels, rivals] = [new Uint8Array(colors), new Uint8Array(colors)];
  for await (const { first, points } of colorSlices(job, classed, values)) {
    const under = (some: Model) =>
      unionLabels(job.machine, membershipsOf(job.machine, some, points), classes, byCluster);
    const own = under(model);
    if (softer) addRivals(own, under(softer), classOf);
    labels.set(own.labels, first);
    rivals.set(own.rivals, first);
  }
  return { labels, rivals };
}
