import { BETWEEN_MARGIN } from '@core/assignment';
import { unweighted } from '@core/data/points';
import type { Job } from '@core/job';
import { membershipsOf, type Model } from '@core/model';
import { columnsIn, type PixelSpace, type Values } from './pixel-space';

/** Memberships are worked out for this many cells at a time. */
const SLICE_CELLS = 400_000;

/** For each colour. */
export interface Verdicts {
  /** From 1: of the clusters in the winning class, the one with the highest membership. */
  labels: Uint8Array;
  /** The second class plus 1, where the winner's lead over it is under the margin, and 0 elsewhere. */
  rivals: Uint8Array;
}

/** A model with its clusters gathered into classes. A class's membership is the sum of its clusters'. */
export class Classifier {
  readonly classes: number;

  /** `classOf` has each cluster's class. */
  constructor(
    private readonly model: Model,
    private readonly space: PixelSpace,
    readonly classOf: number[],
    /** Format 1 had no classes, so there a pixel keeps its cluster whatever the names are. */
    private readonly goesByCluster = false,
  ) {
    this.classes = Math.max(...classOf) + 1;
  }

  /** The memberships of `values`' colours, a slice at a time: a plane for each cluster, and one for each class. */
  async *slices(
    job: Job,
    values: Values,
  ): AsyncGenerator<{ first: number; clusters: Float64Array[]; classes: Float64Array[] }> {
    const colors = values.bands[0].length;
    const rows = Math.ceil(SLICE_CELLS / (this.classOf.length + values.bands.length));
    for (let first = 0; first < colors; first += rows) {
      await job.pause();
      job.report({ stage: 'Labelling the pixels', fraction: first / colors });
      const columns = columnsIn(
        this.space,
        values,
        values.bands.map((band) => band.subarray(first, first + rows)),
      );
      const clusters = membershipsOf(job.machine, this.model, unweighted(columns));
      const classes: Float64Array[] = [];
      clusters.forEach((plane, j) => {
        const soFar = classes[this.classOf[j]] as Float64Array | undefined;
        classes[this.classOf[j]] = soFar ? added(soFar, plane) : plane;
      });
      yield { first, clusters, classes };
    }
  }

  async verdicts(job: Job, values: Values): Promise<Verdicts> {
    const verdicts = { labels: new Uint8Array(values.bands[0].length), rivals: new Uint8Array(values.bands[0].length) };
    for await (const { first, clusters, classes } of this.slices(job, values))
      this.judge(clusters, classes, verdicts, first);
    return verdicts;
  }

  private judge(clusters: Float64Array[], classes: Float64Array[], { labels, rivals }: Verdicts, first: number): void {
    const { classOf, goesByCluster } = this;
    const members = classes.map((_, k) => classOf.flatMap((own, j) => (own === k || goesByCluster ? j : [])));
    for (let i = 0; i < classes[0].length; i++) {
      let top = -1;
      let second = -1;
      let winner = 0;
      let rival = 0;
      for (let k = 0; k < classes.length; k++) {
        const membership = classes[k][i];
        if (membership > top) {
          second = top;
          rival = winner;
          top = membership;
          winner = k;
        } else if (membership > second) {
          second = membership;
          rival = k;
        }
      }
      const own = members[winner];
      let cluster = own[0];
      for (let n = 1; n < own.length; n++) if (clusters[own[n]][i] > clusters[cluster][i]) cluster = own[n];
      labels[first + i] = cluster + 1;
      if (classOf[cluster] !== winner) rivals[first + i] = winner + 1;
      else if (second >= 0 && top - second < BETWEEN_MARGIN) rivals[first + i] = rival + 1;
    }
  }
}

function added(a: Float64Array, b: Float64Array): Float64Array {
  const total = new Float64Array(a.length);
  for (let i = 0; i < total.length; i++) total[i] = a[i] + b[i];
  return total;
}
