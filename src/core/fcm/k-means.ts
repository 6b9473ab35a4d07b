import { range } from '../arrays';
import { atOnce } from '../job';
import type { Random } from '../random';
import type { Dataset } from '../wasm/dataset';
import { fewSteps } from './euclidean';
import { spreadCenters } from './starts';

const RUNS = 3;
const PASSES = 8;
const CANDIDATES = 3;
/** Nearly hard, and on the kernel's fast path. */
const CRISP = 1.0625;

/** The labels of the `kept` tightest of a few short runs from k-means++ starts, the tightest first. */
export function kMeansRuns(dataset: Dataset, clusters: number, random: Random, kept: number): Uint16Array[] {
  return range(RUNS)
    .map(() => atOnce(fewSteps(dataset, spreadCenters(dataset, clusters, CRISP, CANDIDATES, random), PASSES)))
    .sort((a, b) => Math.fround(a.objective) - Math.fround(b.objective))
    .slice(0, kept)
    .map(({ next }) => dataset.assignment(next).labels);
}
