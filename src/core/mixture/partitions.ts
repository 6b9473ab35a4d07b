// Hard partitions from which mixtures start.
import { cached, dot, range } from '../arrays';
import { whitened } from '../features/components';
import { MISMATCH, unscaled } from '../features/scaling';
import type { Job } from '../job';
import { agreementOf } from '../data/adjusted-rand';
import { kMeansRuns } from '../fcm/k-means';
import { seededRandom } from '../random';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import type { MixtureRows } from '../wasm/mixture-data';
import { isClearCut } from './clear-cut';
import { wardTree } from './ward';

const FEW_CELLS = 5000;
/** With fewer rows, every start is tried, since that is quick. */
const MANY_ROWS = 1000;
/** Units this alike give the same starts as z-scores. */
const ALIKE_UNITS = 1.1;
const SAME_START = 0.98;

/** One indicator for each level. A gap gets the level's share of the rows. */
function indicators({ coded, weights }: MixtureRows, levelCounts: number[]): Float64Array[] {
  let first = 1;
  return coded.flatMap((codes, k) => {
    const known = dot(codes.map(Math.sign), weights);
    const levels = range(levelCounts[k]).map((level) => first + level);
    first += levels.length;
    // Of two levels, one indicator says all.
    const height = levels.length === 2 ? MISMATCH : MISMATCH / Math.SQRT2;
    return levels.slice(levels.length === 2 ? 1 : 0).map((level) => {
      const marks = codes.map((code) => (code === level ? height : 0));
      const usual = dot(marks, weights) / known || 0;
      return marks.map((mark, i) => (codes[i] ? mark : usual));
    });
  });
}

/** Leaves out each partition that all but repeats an earlier one. The `later` ones are known to differ from one another. */
export function distinctPartitions(all: Uint16Array[], clusters: number, later: Uint16Array[] = []): Uint16Array[] {
  const kept: Uint16Array[] = [];
  const isNew = (labels: Uint16Array): boolean =>
    kept.every((other) => agreementOf({ clusters, labels }, { clusters, labels: other }) < SAME_START);
  for (const labels of all) if (isNew(labels)) kept.push(labels);
  return [...kept, ...later.filter(isNew)];
}

export interface Starts {
  partitions: Uint16Array[];
  /** Whether the groups are so plain that there is only the one. */
  isClearCut: boolean;
}

type Metric = 'standard' | 'units' | 'whitened';

export class Partitions implements Disposable {
  private readonly metrics = new Map<Metric, () => Float64Array[]>();
  private readonly spaces = new Map<Metric, Dataset>();
  private readonly trees = new Map<Metric, (clusters: number) => Uint16Array>();
  private readonly known = new Map<number, Promise<Starts>>();

  /** `units` are the columns' deviations in other units that may suit them. Steps between coarse values would pass for gaps. */
  constructor(
    private readonly machine: Machine,
    private readonly rows: MixtureRows,
    levelCounts: number[],
    units: number[] | null,
    private readonly isCoarse: boolean,
    private readonly seed: number,
  ) {
    const standard = rows.measured.map((column) => (column.includes(NaN) ? column.map((value) => value || 0) : column));
    const levels = indicators(rows, levelCounts);
    this.metrics.set('standard', () => [...standard, ...levels]);
    if (units && Math.max(...units) > ALIKE_UNITS * Math.min(...units)) {
      const usual = Math.sqrt(dot(units, units) / units.length);
      const inUnits = (column: Float64Array, k: number): Float64Array =>
        column.map((value) => (value * units[k]) / usual);
      this.metrics.set('units', () => [...standard.map(inUnits), ...levels]);
    }
    // In whitened columns, the gap between long parallel bands shows.
    if (standard.length > 1) this.metrics.set('whitened', () => whitened(standard, rows.weights));
  }

  [Symbol.dispose](): void {
    for (const space of this.spaces.values()) space[Symbol.dispose]();
  }

  /** Ward's partition on z-scores or in the other units, which costs next to nothing. */
  cut(clusters: number, inUnits: boolean): Uint16Array {
    return this.treeOf(inUnits && this.metrics.has('units') ? 'units' : 'standard')(clusters);
  }

  of(job: Job, clusters: number): Promise<Starts> {
    return cached(this.known, clusters, async () => {
      const random = seededRandom(this.seed);
      const [cuts, means]: Uint16Array[][] = [[], []];
      for (const metric of this.metrics.keys()) {
        await job.pause();
        const dataset = this.spaceOf(metric);
        // The best round partition may not be the best start, so all are kept where trying them is cheap.
        const runs = kMeansRuns(dataset, clusters, random, dataset.rows * dataset.columns <= FEW_CELLS ? Infinity : 1);
        const mayEnd = metric !== 'whitened' && !this.isCoarse && dataset.rows >= MANY_ROWS;
        if (mayEnd && isClearCut(dataset, runs[0], clusters)) return { partitions: [runs[0]], isClearCut: true };
        means.push(...runs);
      }
      for (const metric of this.metrics.keys()) {
        await job.pause();
        cuts.push(this.treeOf(metric)(clusters));
      }
      return { partitions: distinctPartitions([...cuts, ...means], clusters), isClearCut: false };
    });
  }

  private spaceOf(metric: Metric): Dataset {
    return cached(this.spaces, metric, () => {
      const columns = this.metrics.get(metric)?.() ?? [];
      return new Dataset(this.machine, { columns, weights: this.rows.weights }, unscaled(columns.length));
    });
  }

  private treeOf(metric: Metric): (clusters: number) => Uint16Array {
    return cached(this.trees, metric, () => wardTree(this.spaceOf(metric)));
  }
}
