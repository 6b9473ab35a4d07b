// The odds against a row's being the sum, the mean or the spread of others by chance, in this table.
import { range, sum } from '@core/arrays';

/** The rows from which a column's last digit and its common values are learnt. */
const SAMPLE_ROWS = 1000;
/** The rows over which two columns must rise and fall together to count as one. */
const TREND_ROWS = 30;
const MAX_PARTS = 1024;
/** A row of 3s among answers from 1 to 5 matches every mean, and that says nothing however many columns there are. */
const MAX_TELLING_CHANCE = 0.05;

/** Of one column over a run of rows. */
export class Moments {
  count = 0;
  total = 0;
  min = Infinity;
  max = -Infinity;
  private squares = 0;

  /** Squares are summed about `origin`, which keeps them precise. */
  constructor(private readonly origin: number) {}

  add(value: number): void {
    if (value !== value) return;
    this.count++;
    this.total += value;
    this.squares += (value - this.origin) * (value - this.origin);
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  addAll(values: Float64Array): void {
    for (let row = 0; row < values.length; row++) this.add(values[row]);
  }

  with({ count, total, min, max, squares }: Moments): Moments {
    return Object.assign(new Moments(this.origin), {
      count: this.count + count,
      total: this.total + total,
      squares: this.squares + squares,
      min: Math.min(this.min, min),
      max: Math.max(this.max, max),
    });
  }

  deviation(lost = 1): number {
    const offsets = this.total - this.count * this.origin;
    return Math.sqrt(Math.max(0, this.squares - offsets ** 2 / this.count) / (this.count - lost));
  }
}

/** The moments of each column that is looked at. */
export type Run = Moments[];

export const joined = (a: Run, b: Run): Run => a.map((own, k) => own.with(b[k]));

export type Statistic = (moments: Moments) => number;
export const SUM: Statistic = ({ total }) => total;
export const MEAN: Statistic = ({ total, count }) => total / count;
export const SPREADS: Statistic[] = [
  (moments) => moments.deviation(),
  (moments) => moments.deviation(0),
  (moments) => moments.deviation() / Math.sqrt(moments.count),
  (moments) => moments.deviation() ** 2,
];
export const EXTREMES: Statistic[] = [({ min }) => min, ({ max }) => max, ({ count }) => count];

/** The place of a value's last digit that is not 0. */
function lastPlace(value: number): number {
  const [digits, exponent] = Number(value.toPrecision(12)).toExponential().split('e');
  return 10 ** (Number(exponent) - (digits.split('.').at(1)?.length ?? 0));
}

/** The distance between a column's values, if most are evenly spaced, as times and thirds are. Otherwise 0. */
function spacingOf(values: Float64Array): number {
  const distinct = [...new Set(values.filter(Number.isFinite))].sort((a, b) => a - b);
  const gaps = distinct
    .slice(1)
    .map((value, i) => value - distinct[i])
    .sort((a, b) => a - b);
  const median = gaps.at(gaps.length >> 1) ?? 0;
  const even = gaps.filter((gap) => Math.abs(gap - median) < 0.02 * median).length;
  return even >= Math.max(3, gaps.length / 2) ? median : 0;
}

/** A third has many digits, and is still no finer than a third. */
function fractionOf(value: number): number {
  if (lastPlace(value) > 1e-6) return 0;
  for (let parts = 2; parts <= MAX_PARTS; parts++)
    if (Math.abs(value * parts - Math.round(value * parts)) < 1e-7) return 1 / parts;
  return 0;
}

/** A column of numbers, with what chance can do in it. */
class Probe {
  /** The usual place of its values' last digit. */
  readonly step: number;
  /** Columns that rise and fall together, as a copy in other units does, have the same. */
  readonly trend: string;
  readonly origin: number;
  private readonly sample: Float64Array;
  private spacing?: number;

  constructor(readonly values: Float64Array) {
    this.sample = values.subarray(0, SAMPLE_ROWS);
    const first = [...values.subarray(0, TREND_ROWS)];
    const places = [...this.sample.filter(Boolean).subarray(0, TREND_ROWS)].map(lastPlace).sort((a, b) => a - b);
    this.step = places.at(places.length >> 1) ?? 1;
    this.origin = this.sample.find(Number.isFinite) ?? 0;
    const moves = first.slice(1).map((value, i) => Math.sign(value - first[i]));
    this.trend = moves.map((move) => move * (moves.find(Boolean) ?? 0)).join();
  }

  /** Whether a statistic is as near to the written value as the rounding of the rows and of the summary allows. */
  matches(value: number, moments: Moments, statistic: Statistic): boolean {
    const miss = Math.abs(value - statistic(moments)) - 1e-9 * Math.abs(value);
    // Nearly every row ends here.
    if (miss * miss > 4 * Math.max(1, this.step * this.step * moments.count) && miss > 0) return false;
    const root = Math.sqrt(moments.count);
    const rounding = EXTREMES.includes(statistic) ? 0 : 0.87 * this.step * (statistic === SUM ? root : 1 / root);
    const leastUnit = (miss - rounding) / 0.51;
    if (!(leastUnit > 0 && leastUnit <= Math.max(1, this.step))) return leastUnit <= 0;
    // Finding a value's last digit is slow, and hardly any is round enough.
    const units = value / 10 ** Math.ceil(Math.log10(leastUnit) - 1e-9);
    return Math.abs(units - Math.round(units)) <= 1e-11 * Math.abs(units) && leastUnit <= this.unit(value);
  }

  /** The chance that a row of data would lie as near as this row's value to `expected`. */
  chance(row: number, expected: number, moments: Moments): number {
    const value = this.values[row];
    this.spacing ??= spacingOf(this.sample);
    const steps = (value - this.origin) / this.spacing;
    const spacing = Math.abs(steps - Math.round(steps)) < 0.05 ? this.spacing : 0;
    const width = Math.max(this.unit(value), spacing, fractionOf(value), 2 * Math.abs(value - expected));
    // A design has points at the very middle of its levels.
    if (Math.abs(value - (moments.min + moments.max) / 2) < 1e-9 * (moments.max - moments.min)) return 1;
    const largest = Math.max(moments.max, -moments.min, this.step);
    // Beyond the run, chance is given the heaviest tail that real amounts have.
    const density = Math.abs(value) > largest ? largest / value ** 2 : 1 / (2.5 * moments.deviation());
    let ties = -Number(row < SAMPLE_ROWS);
    for (const other of this.sample) if (other === value) ties++;
    const chance = Math.max(width * density, ties / this.sample.length);
    return chance <= MAX_TELLING_CHANCE ? chance : 1;
  }

  private unit(value: number): number {
    return value === 0 ? this.step : Math.min(lastPlace(value), Math.max(1, this.step));
  }
}

const logChoose = (n: number, k: number): number => sum(range(k).map((i) => Math.log((n - i) / (i + 1))));

export class Evidence {
  private readonly probes: Probe[];

  constructor(columns: Float64Array[]) {
    this.probes = columns.map((values) => new Probe(values));
  }

  emptyRun(): Run {
    return this.probes.map(({ origin }) => new Moments(origin));
  }

  add(run: Run, row: number): void {
    for (let k = 0; k < run.length; k++) run[k].add(this.probes[k].values[row]);
  }

  /** The run of the rows from `from` up to `to`, without those in `except`. */
  runOf(from: number, to: number, except: Set<number>): Run {
    const run = this.emptyRun();
    const stops = [...except].filter((row) => row >= from && row < to).sort((a, b) => a - b);
    [...stops, to].forEach((stop, i) => {
      const start = i === 0 ? from : stops[i - 1] + 1;
      this.probes.forEach(({ values }, k) => run[k].addAll(values.subarray(start, stop)));
    });
    return run;
  }

  /**
   * The logarithm of the odds, or -Infinity if the row is not this statistic of the run. It must hold in most
   * columns, and a row of sums may also hold rates, which lie among the run's values.
   */
  odds(row: number, run: Run, statistic: Statistic): number {
    return this.mayMatch(row, run, statistic) ? this.weighed(row, run, statistic) : -Infinity;
  }

  private weighed(row: number, run: Run, statistic: Statistic): number {
    const byTrend = new Map<string, number>();
    const seen = new Set<number>();
    let [compared, misses] = [0, 0];
    for (const [k, probe] of this.probes.entries()) {
      const [moments, value] = [run[k], probe.values[row]];
      if (Number.isNaN(value) || moments.count < 2) continue;
      compared++;
      if (probe.matches(value, moments, statistic)) {
        const odds = seen.has(value) ? 0 : -Math.log(probe.chance(row, statistic(moments), moments));
        seen.add(value);
        byTrend.set(probe.trend, Math.max(odds, byTrend.get(probe.trend) ?? 0));
      } else if (statistic !== SUM || value < moments.min || value > moments.max) misses++;
    }
    if (byTrend.size === 0 || 2 * misses > compared || (misses > 0 && EXTREMES.includes(statistic))) return -Infinity;
    const strongest = [...byTrend.values()].sort((a, b) => b - a);
    if (statistic !== SUM && misses === 0) return sum(strongest);
    // Any of the columns could have been the ones that match.
    return Math.max(...strongest.map((_, i) => sum(strongest.slice(0, i + 1)) - logChoose(compared, i + 1)));
  }

  best(row: number, run: Run, statistics: Statistic[]): number {
    return Math.max(...statistics.map((statistic) => this.odds(row, run, statistic)));
  }

  /** Whether a row repeats the one row of a run. */
  repeats(row: number, run: Run): boolean {
    return this.probes.every(({ values }, k) => run[k].total === (values[row] || 0));
  }

  /** Whether a row is one multiple, a little over 1, of the run's sum in several columns, as when some parts are not listed. */
  exceedsEvenly(row: number, run: Run): boolean {
    const ratios = this.probes.flatMap(({ values }, k) =>
      run[k].count > 2 && values[row] > 2 * run[k].max ? [values[row] / run[k].total] : [],
    );
    const [least, most] = [Math.min(...ratios), Math.max(...ratios)];
    return ratios.length > 1 && least >= 1 && most < 1.25 && most < 1.05 * least;
  }

  /** Spares nearly every row the weighing. */
  private mayMatch(row: number, run: Run, statistic: Statistic): boolean {
    let spare = statistic === SUM ? run.length : run.length / 2;
    for (let k = 0; k < run.length && spare >= 0; k++) {
      const probe = this.probes[k];
      const moments = run[k];
      const value = probe.values[row];
      if (Number.isNaN(value) || moments.count < 2) continue;
      if (!probe.matches(value, moments, statistic)) spare--;
      else if (statistic === SUM) return true;
    }
    return statistic !== SUM && spare >= 0;
  }
}
