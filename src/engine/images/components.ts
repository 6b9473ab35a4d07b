// Connected components, found row by row from runs of one class. Pixels that touch at a corner are connected.
import type { Job } from '@core/job';

export const NO_CLASS = -1;

/** Stretches of one class within a row, in the order of their pixels. */
export interface Runs {
  count: number;
  /** The first pixel, and the one after the last. */
  starts: Int32Array;
  ends: Int32Array;
  /** Components are numbered from 0, in the order of their first pixels. */
  components: Int32Array;
  componentCount: number;
}

function countRuns(labels: Uint8Array, classOf: Int16Array, from: number, to: number): number {
  let runs = 0;
  for (let pixel = from, before = NO_CLASS; pixel < to; pixel++) {
    const own = classOf[labels[pixel]];
    if (own !== before && own !== NO_CLASS) runs++;
    before = own;
  }
  return runs;
}

/** Each run points at an earlier run of its component, or at itself. */
function rootOf(parents: Int32Array, run: number): number {
  while (parents[run] !== run) run = parents[run] = parents[parents[run]];
  return run;
}

/** Adds the runs of the row that starts at `from`, and joins them to those of the row above, which start at run `above`. */
function addRow(runs: Runs, labels: Uint8Array, classOf: Int16Array, from: number, width: number, above: number): void {
  const { starts, ends, components: parents, count: firstOfRow } = runs;
  for (let start = from, end = from; start < from + width; start = end) {
    const own = classOf[labels[start]];
    while (end < from + width && classOf[labels[end]] === own) end++;
    if (own === NO_CLASS) continue;
    const run = runs.count++;
    starts[run] = start;
    ends[run] = end;
    let root = (parents[run] = run);
    while (above < firstOfRow && ends[above] + width < start) above++;
    for (let other = above; other < firstOfRow && starts[other] + width <= end; other++) {
      if (classOf[labels[starts[other]]] !== own) continue;
      const otherRoot = rootOf(parents, other);
      if (otherRoot < root) root = parents[root] = otherRoot;
      else parents[otherRoot] = root;
    }
  }
}

/** `classOf` has each label's class, or NO_CLASS for labels that make no components. */
export async function connectedRuns(job: Job, labels: Uint8Array, width: number, classOf: Int16Array): Promise<Runs> {
  let total = 0;
  for (let from = 0; from < labels.length; from += width) {
    await job.pause();
    total += countRuns(labels, classOf, from, from + width);
  }
  const [starts, ends, components] = [0, 1, 2].map(() => new Int32Array(total));
  const runs = { count: 0, starts, ends, components, componentCount: 0 };
  for (let from = 0, above = 0; from < labels.length; from += width) {
    await job.pause();
    job.report({ stage: 'Finding the objects', fraction: from / labels.length });
    const firstOfRow = runs.count;
    addRow(runs, labels, classOf, from, width, above);
    above = firstOfRow;
  }
  // A run's parent comes before it, and so has its number already.
  for (let run = 0; run < total; run++)
    components[run] = components[run] === run ? runs.componentCount++ : components[components[run]];
  return runs;
}

/** The component that holds a pixel, or -1. */
export function componentAt({ count, starts, ends, components }: Runs, pixel: number): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ends[middle] <= pixel) low = middle + 1;
    else high = middle;
  }
  return low < count && starts[low] <= pixel ? components[low] : -1;
}
