// Rows that are the sum, the mean or the spread of others. The arithmetic tells them, in any language. A label such as
// "Total" only lowers the evidence that is asked for.
import { range, sum } from '@core/arrays';
import type { RawColumn } from './scan';
import { labelledRows, type Label } from './summary-labels';

const MAX_PROBES = 12;
/** The most summary rows in one block at the top or the foot. */
const MAX_BLOCK = 12;
/** Up to this many rows, summaries are looked for between the rows even where no label hints at one. */
const MAX_UNHINTED_ROWS = 50_000;
/** The odds against a chance match, as logarithms: those that are asked for, and those that a label is worth. */
const ENOUGH = Math.log(1e5);
const LABEL_WORTH = Math.log(3e4);

/** Of one column over a run of rows. */
class Moments {
  count = 0;
  total = 0;
  min = Infinity;
  max = -Infinity;
  /** The sums are taken about the first value, which keeps them precise. */
  private origin = 0;
  private offsets = 0;
  private squares = 0;

  add(value: number): void {
    if (Number.isNaN(value)) return;
    if (this.count++ === 0) this.origin = value;
    const offset = value - this.origin;
    this.total += value;
    this.offsets += offset;
    this.squares += offset * offset;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  deviation(lost = 1): number {
    return Math.sqrt((this.squares - this.offsets ** 2 / this.count) / (this.count - lost));
  }

  copy(): Moments {
    return Object.assign(new Moments(), this);
  }
}

type Statistic = (run: Moments) => number;
const SUM: Statistic = ({ total }) => total;
const MEAN: Statistic = ({ total, count }) => total / count;
const SPREADS: Statistic[] = [
  (run) => run.deviation(),
  (run) => run.deviation(0),
  (run) => run.deviation() / Math.sqrt(run.count),
  (run) => run.deviation() ** 2,
];
/** A row of data may well equal these, so they tell nothing by themselves. */
const EXTREMES: Statistic[] = [({ min }) => min, ({ max }) => max, ({ count }) => count];

const NAMED: Record<Label['kind'], Statistic[]> = {
  total: [SUM, MEAN],
  mean: [MEAN],
  spread: SPREADS,
  extreme: EXTREMES,
  other: [],
};

/** The place of a value's last digit. */
function stepOf(value: number): number {
  let step = 1;
  while (step > 1e-9 * Math.abs(value) && Math.abs(value / step - Math.round(value / step)) > 1e-6) step /= 10;
  return step;
}

class Evidence {
  /** The step of each column's values. */
  private readonly steps: number[];

  constructor(
    readonly probes: Float64Array[],
    readonly labelled: Map<number, Label>,
  ) {
    this.steps = probes.map((values) => Math.min(...values.subarray(0, 20).filter(Number.isFinite).map(stepOf), 1));
  }

  /** How far the odds are against a row's being this statistic of the run by chance, or -Infinity if it is not. */
  of(row: number, runs: Moments[], statistic: Statistic): number {
    const label = this.labelled.get(row);
    const isLabelled = label !== undefined && NAMED[label.kind].includes(statistic);
    let [odds, matches, misses] = [0, 0, 0];
    for (let k = 0; k < runs.length; k++) {
      const [run, value] = [runs[k], this.probes[k][row]];
      if (Number.isNaN(value) || run.count < 2 || (run.min === run.max && run.min === value)) continue;
      const expected = statistic(run);
      // Each of the rows was rounded too, unless they are counts.
      const rounding =
        statistic === SUM && (this.steps[k] < 1 || isLabelled) ? 0.5 * this.steps[k] * Math.sqrt(run.count) : 0;
      const miss = Math.abs(value - expected);
      const tolerance =
        miss > 0.51 + rounding + 1e-9 * Math.abs(value)
          ? 0
          : Math.max(
              0.51 * Math.min(stepOf(value), isLabelled ? 1 : this.steps[k]),
              Math.min(miss, rounding),
              1e-9 * Math.abs(value),
            );
      if (tolerance === 0 || miss > tolerance) {
        // A row of totals often has the mean of a column of rates.
        if (!(statistic === SUM && isLabelled && value >= run.min && value <= run.max)) misses++;
        continue;
      }
      matches++;
      const spread = Math.max(
        2.5 * run.deviation(),
        statistic === SUM ? Math.abs(value) - Math.max(run.max, -run.min) : 0,
      );
      const isTelling = statistic !== SUM || value > run.max || value < run.min;
      // A row of 3s among answers from 1 to 5 matches every mean, and that says nothing however many columns there are.
      if (isTelling && spread > 2 * tolerance * (isLabelled ? 1 : 10)) odds += Math.log(spread / (2 * tolerance));
      // That it lies so far beyond all of the rows is unlikely in itself.
      if (statistic === SUM && value > 2 * run.max && run.min >= 0) odds += Math.log(2);
    }
    if (matches === 0 || misses > matches) return -Infinity;
    return (
      odds -
      misses * Math.log(2 * runs.length) +
      (!isLabelled || odds === 0 ? 0 : label.isPlain || statistic === SUM ? LABEL_WORTH : LABEL_WORTH / 2)
    );
  }

  best(row: number, runs: Moments[], statistics: Statistic[]): number {
    return Math.max(...statistics.map((statistic) => this.of(row, runs, statistic)));
  }

  fresh(): Moments[] {
    return this.probes.map(() => new Moments());
  }

  add(runs: Moments[], row: number): void {
    for (let k = 0; k < runs.length; k++) runs[k].add(this.probes[k][row]);
  }

  /** Whether a row is beyond all of the run in every column, as a total is even when some of its parts are not listed. */
  towers(row: number, runs: Moments[]): boolean {
    const present = range(runs.length).filter((k) => !Number.isNaN(this.probes[k][row]) && runs[k].count >= 2);
    return (
      present.length > 0 &&
      present.every((k) => runs[k].min >= 0 && this.probes[k][row] > Math.max(runs[k].max, 0.9 * runs[k].total))
    );
  }
}

/** Summaries of the rows since the last summary, or of all so far, met on a walk in one direction. */
function summariesAlong(evidence: Evidence, rows: number, isDown: boolean, known: Set<number>): number[] {
  const found: number[] = [];
  const all = evidence.fresh();
  let [run, closed] = [evidence.fresh(), evidence.fresh()];
  let [length, odds] = [0, 0];
  for (let i = 0; i < rows; i++) {
    const row = isDown ? i : rows - 1 - i;
    const isLabelled = evidence.labelled.has(row);
    let own = -Infinity;
    if (!known.has(row) && (isLabelled || rows <= MAX_UNHINTED_ROWS)) {
      if (length >= (isLabelled ? 2 : 3))
        own = evidence.best(row, run, [SUM, MEAN]) - (isLabelled ? 0 : Math.log(10 * length));
      if (found.length > 0 && length === 0)
        own =
          Math.max(
            evidence.best(row, all, [SUM, MEAN]),
            evidence.best(row, closed, isLabelled ? [SUM, MEAN, ...SPREADS, ...EXTREMES] : [MEAN, ...SPREADS]),
          ) - Math.log(100);
    }
    const isSubtotal = evidence.labelled.get(row)?.kind === 'total';
    // The total of one row is that row over again.
    if (
      isSubtotal &&
      length === 1 &&
      !known.has(row) &&
      run.every(({ total }, k) => total === (evidence.probes[k][row] || 0))
    )
      own = Math.log(100);
    if (own > Math.log(10)) {
      found.push(row);
      odds += own;
    }
    if (own > Math.log(10) || known.has(row)) {
      if (length > 0) [closed, run, length] = [run, evidence.fresh(), 0];
      continue;
    }
    length++;
    evidence.add(run, row);
    evidence.add(all, row);
  }
  // Summaries of groups divide the whole table among them, and so each bears the others out.
  if (odds < ENOUGH) return [];
  return length === 0 ? found : found.filter((row) => evidence.labelled.has(row));
}

/** The block of rows at one end that sums up the rest. `ends` lists rows from that end inward. */
function summariesAtEnd(evidence: Evidence, ends: number[], inner: Moments[]): number[] {
  const runs = inner.map((run) => run.copy());
  // "Max" is a name too, so it must hold the maximum.
  const isNamed = (row: number): boolean =>
    evidence.labelled.get(row)?.isPlain === true && evidence.labelled.get(row)?.kind !== 'extreme';
  const isTotal = (row: number): boolean => isNamed(row) && evidence.labelled.get(row)?.kind === 'total';
  for (let size = ends.length; size > 0; evidence.add(runs, ends[--size])) {
    const block = ends.slice(0, size);
    const telling = block.map((row) =>
      isTotal(row) && evidence.towers(row, runs) ? ENOUGH : evidence.best(row, runs, [SUM, MEAN, ...SPREADS]),
    );
    const fits = (row: number, i: number): boolean =>
      telling[i] > Math.log(100) ||
      (size > 1 &&
        (isNamed(row) ||
          ((runs.length > 1 || evidence.labelled.has(row)) && evidence.best(row, runs, EXTREMES) > Math.log(100))));
    const isEnough = runs.some(({ count }) => count >= 3) || block.every((row) => evidence.labelled.has(row));
    const isAnchored = block.some((row) => evidence.labelled.has(row) || evidence.best(row, runs, [SUM, MEAN]) > 0);
    if (isEnough && isAnchored && block.every(fits) && sum(telling.filter((odds) => odds > 0)) >= ENOUGH) return block;
  }
  return [];
}

/** A column that numbers the rows goes on doing so through the summaries. */
const isCounting = (values: Float64Array, rows: number): boolean =>
  rows > 3 &&
  range(Math.min(rows - 1, 10)).filter((row) => values[row + 1] - values[row] === 1).length >=
    0.7 * Math.min(rows - 1, 10);

const isWellFilled = (values: Float64Array): boolean => 2 * values.filter(Number.isNaN).length <= values.length;

/** `numeric` are the columns of numbers, with their final values. */
export function summaryRows(
  columns: RawColumn[],
  numeric: Float64Array[],
  rows: number,
  wordsAt: (row: number) => string[],
): number[] {
  const measured = numeric.filter((values) => !isCounting(values, rows) && isWellFilled(values.subarray(0, 200)));
  const usable = measured.length > 0 ? measured : numeric;
  const count = Math.min(usable.length, rows > MAX_UNHINTED_ROWS ? 4 : MAX_PROBES);
  if (count === 0 || rows < 3) return [];
  const probes = range(count).map((i) => usable[Math.floor(((i + 0.5) * usable.length) / count)]);
  const evidence = new Evidence(probes, labelledRows(columns, rows, MAX_BLOCK, wordsAt));

  const found = new Set<number>();
  const walk = (): void => {
    // With no words to tell them by, nobody writes subtotals. Points on a symmetric shape can pass for them, though.
    if (!columns.some(({ codes }) => codes) || (rows > MAX_UNHINTED_ROWS && evidence.labelled.size === 0)) return;
    for (const isDown of [true, false]) for (const row of summariesAlong(evidence, rows, isDown, found)) found.add(row);
  };
  const size = Math.min(MAX_BLOCK, rows - 2);
  const lookAtEnds = (): void => {
    const isData = (row: number): boolean => found.size === 0 || !found.has(row);
    const [top, foot] = [range(size), range(size).map((i) => rows - 1 - i)];
    const middle = evidence.fresh();
    probes.forEach((values, k) => {
      for (let row = size; row < rows - size; row++) if (isData(row)) middle[k].add(values[row]);
    });
    for (const [ends, others] of [
      [foot, top],
      [top, foot],
    ]) {
      const inner = middle.map((run) => run.copy());
      for (const row of others) if (isData(row) && !ends.includes(row)) evidence.add(inner, row);
      for (const row of summariesAtEnd(evidence, ends.filter(isData), inner)) found.add(row);
    }
  };
  lookAtEnds();
  const atEnds = found.size;
  walk();
  // A grand total can hide the subtotals, and they can hide it.
  if (found.size > atEnds) {
    lookAtEnds();
    walk();
  }
  return [...found].sort((a, b) => a - b);
}
