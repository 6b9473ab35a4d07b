// Hard partitions from which mixtures start.
import { cached, dot, range } from '../arrays';
import { whitened } from '../features/components';
import { MISMATCH, unscaled } from '../features/scaling';
import type { Job } from '../job';
import { adjustedRand, crossTable } from '../data/adjusted-rand';
import { kMeansRuns } from '../fcm/k-means';
import { seededRandom } from '../random';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import type { MixtureRows } from '../wasm/mixture-data';
import { wardTree } from './ward';

const FEW_CELLS = 5000;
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
    kept.every((other) => adjustedRand(crossTable(labels, clusters, other, clusters)) < SAME_START);
  for (const labels of all) if (isNew(labels)) kept.push(labels);
  return [...kept, ...later.filter(isNew)];
}

export class Partitions implements Disposable {
  private readonly hasUnits: boolean;
  private readonly spaces: Dataset[];
  private readonly trees = new Map<Dataset, (clusters: number) => Uint16Array>();
  private readonly known = new Map<number, Promise<Uint16Array[]>>();

  /** `units` are the columns' deviations in other units that may suit them. */
  constructor(
    machine: Machine,
    rows: MixtureRows,
    levelCounts: number[],
    units: number[] | null,
    private readonly seed: number,
  ) {
    const { weights } = rows;
    const standard = rows.measured.map((column) => column.map((value) => value || 0));
    const levels = indicators(rows, levelCounts);
    const open = (columns: Float64Array[]): Dataset =>
      new Dataset(machine, { columns, weights }, unscaled(columns.length));
    const usual =
      units && Math.max(...units) > ALIKE_UNITS * Math.min(...units) && Math.sqrt(dot(units, units) / units.length);
    this.hasUnits = Boolean(usual);
    this.spaces = [
      [...standard, ...levels],
      ...(units && usual
        ? [[...standard.map((column, k) => column.map((value) => (value * units[k]) / usual)), ...levels]]
        : []),
      // In whitened columns, the gap between long parallel bands shows.
      ...(standard.length > 1 ? [whitened(standard, weights)] : []),
    ].map(open);
  }

  [Symbol.dispose](): void {
    for (const space of this.spaces) space[Symbol.dispose]();
  }

  /** Ward's partition on z-scores or in the other units, which costs next to nothing. */
  cut(clusters: number, inUnits: boolean): Uint16Array {
    return this.treeOf(this.spaces[Number(inUnits && this.hasUnits)])(clusters);
  }

  of(job: Job, clusters: number): Promise<Uint16Array[]> {
    return cached(this.known, clusters, async () => {
      const random = seededRandom(this.seed);
      const [cuts, means]: Uint16Array[][] = [[], []];
      for (const dataset of this.spaces) {
        await job.pause();
        cuts.push(this.treeOf(dataset)(clusters));
        // The best round partition may not be the best start, so all are kept where trying them is cheap.
        means.push(
          ...kMeansRuns(dataset, clusters, random).slice(
            0,
            dataset.rows * dataset.columns <= FEW_CELLS ? undefined : 1,
          ),
        );
      }
      return distinctPartitions([...cuts, ...means], clusters);
    });
  }

  private treeOf(dataset: Dataset): (clusters: number) => Uint16Array {
    return cached(this.trees, dataset, () => wardTree(dataset));
  }
}
