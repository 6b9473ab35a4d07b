// Rows that are the sum, the mean or the spread of others. Only arithmetic that chance would not give tells them.
import { bestBy, range, sum } from '@core/arrays';
import { Evidence, EXTREMES, joined, MEAN, SPREADS, SUM, type Run, type Statistic } from './summary-evidence';
import { labelledRows, type Label, type WordedColumn } from './summary-labels';

/** The columns that are looked at: all of a small table's, and fewer as the rows grow. */
const probesFor = (rows: number): number => Math.max(4, Math.min(64, Math.floor(500_000 / rows)));
/** The most summary rows in one block at the top or the foot, and the most rows under one subtotal. */
const MAX_BLOCK = 12;
const MAX_GROUP = 20_000;

/** Odds against chance, as logarithms. Rows are left out at PROOF, and at DOUBT the user is only asked. */
const PROOF = Math.log(1e6);
const DOUBT = Math.log(1e3);
/** What each row among several summaries must have by itself. */
const SHARE = Math.log(10);
/** A label leaves less to prove. "Mean" and "Average" are everyday answers too, and "Total" is not. */
const LABEL_WORTH = { total: Math.log(2e4), mean: Math.log(1e3), spread: 0, extreme: 0, other: 0 };

interface Search {
  evidence: Evidence;
  labels: Map<number, Label>;
  rows: number;
}

interface Finding {
  rows: number[];
  odds: number;
}

const NOTHING: Finding = { rows: [], odds: -Infinity };
const strongest = (findings: Finding[]): Finding => bestBy([NOTHING, ...findings], ({ odds }) => odds);

interface Walk {
  statistic: Statistic;
  isDown: boolean;
  /** Whether a row that repeats a group's only row is its total. */
  takesRepeats: boolean;
  /** The odds that each summary must have. One that is taken by chance hides all that follow it. */
  least: number;
}

/** Summaries of the rows since the last one, each perhaps followed by others of the same group or of several groups. */
function subtotals({ evidence, labels, rows }: Search, walk: Walk, known: Set<number>): Finding | null {
  const found: { row: number; odds: number }[] = [];
  let [run, group, section, all] = range(4).map(() => evidence.emptyRun());
  let [length, total] = [0, 0];
  for (let i = 0; i < rows && length <= MAX_GROUP; i++) {
    const row = walk.isDown ? i : rows - 1 - i;
    if (known.has(row)) continue;
    // A table's summaries are about as clear as one another.
    const least = Math.max(walk.least, total / (3 * found.length) || 0);
    let odds = -Infinity;
    if (length === 0 && found.length > 0) {
      const wider = Math.max(evidence.best(row, section, [SUM, MEAN]), evidence.best(row, all, [SUM, MEAN]));
      const again = evidence.best(row, group, [SUM, MEAN, ...SPREADS, ...(labels.has(row) ? EXTREMES : [])]);
      odds = Math.max(wider, again) - Math.log(10);
      if (odds > least && wider >= again) section = evidence.emptyRun();
    } else if (length > 1) {
      odds = evidence.odds(row, run, walk.statistic);
      // Without a label, the group could have ended at any row.
      if (odds > 0 && !labels.has(row)) odds -= Math.log((length * (length + 1)) / 2);
    }
    if (odds > least || (walk.takesRepeats && length === 1 && evidence.repeats(row, run))) {
      found.push({ row, odds: Math.max(0, odds) });
      total += Math.max(0, odds);
      if (length > 0) [group, section, all] = [run, joined(section, run), joined(all, run)];
      [run, length] = [evidence.emptyRun(), 0];
    } else {
      length++;
      evidence.add(run, row);
    }
  }
  if (found.length === 0) return null;
  // A subtotal is confirmed by the next one, or by the table's end. If rows follow the last, it must be clear by itself.
  const isWhole = length === 0;
  const sure = isWhole ? found : found.slice(0, found.findLastIndex(({ odds }) => odds > DOUBT) + 1);
  const areLabelled = sure.every(({ row }) => labels.get(row)?.kind === 'total') && walk.statistic === SUM;
  if (!isWhole && sure.length < 2 && !areLabelled) return NOTHING;
  const odds = sum(sure.map((own) => own.odds)) + (!isWhole ? -DOUBT : areLabelled ? LABEL_WORTH.total : 0);
  return { rows: sure.map(({ row }) => row), odds };
}

/** Stricter walks find nothing where the most lenient finds nothing. */
function likeliestSubtotals(search: Search, statistic: Statistic, isDown: boolean, known: Set<number>): Finding {
  const walk = { statistic, isDown, takesRepeats: statistic === SUM, least: SHARE };
  const lenient = subtotals(search, walk, known);
  if (!lenient) return NOTHING;
  const stricter = [{ takesRepeats: false }, { least: PROOF }, { takesRepeats: false, least: PROOF }];
  return strongest([lenient, ...stricter.flatMap((change) => subtotals(search, { ...walk, ...change }, known) ?? [])]);
}

/** How well a block of rows, listed from the table's end inward, sums up the run of all the others. */
function blockOf({ evidence, labels }: Search, block: number[], run: Run): Finding {
  const labelOf = (row: number): Label | undefined => (labels.get(row)?.repeats ? undefined : labels.get(row));
  let [odds, worth, anchor] = [0, 0, -1];
  const others: number[] = [];
  for (const [i, row] of block.entries()) {
    const label = labelOf(row);
    const isTotal = label?.kind === 'total';
    const asSum = isTotal && label.isPlain && evidence.exceedsEvenly(row, run) ? DOUBT : evidence.odds(row, run, SUM);
    const central = Math.max(asSum, evidence.odds(row, run, MEAN));
    const own = Math.max(central, evidence.best(row, run, SPREADS) - Math.log(SPREADS.length));
    if (own > SHARE) odds += own;
    else others.push(i);
    if (central <= SHARE) continue;
    anchor = i;
    if (label) worth = Math.max(worth, LABEL_WORTH[isTotal && central > asSum ? 'mean' : label.kind]);
  }
  // A minimum or a median proves nothing, as a row of data may equal it. It can only stand beside a sum or a mean.
  for (const i of others) {
    const label = labelOf(block[i]);
    const asExtreme = evidence.best(block[i], run, EXTREMES);
    const isNamed = label?.isPlain === true && label.kind !== 'extreme';
    if (!isNamed && !(asExtreme >= 0 && (label?.isPlain ?? i < anchor))) return NOTHING;
    // Where the mean fits with such rows and without them, their names decide.
    if (label) odds += Math.log(2);
  }
  return anchor < 0 ? NOTHING : { rows: block, odds: odds + worth };
}

/** The likeliest block at the foot, and that at the top. */
function endBlocks(search: Search, known: Set<number>): Finding[] {
  const { evidence, rows } = search;
  const size = Math.min(MAX_BLOCK, rows - 2);
  const middle = evidence.runOf(size, rows - size, known);
  const [top, foot] = [range(size), range(size).map((i) => rows - 1 - i)].map((end) =>
    end.filter((row) => !known.has(row)),
  );
  return [foot, top].map((end) => {
    const run = joined(middle, evidence.emptyRun());
    for (const row of end === foot ? top : foot) if (!end.includes(row)) evidence.add(run, row);
    const findings: Finding[] = [];
    for (let count = end.length; count > 0; evidence.add(run, end[--count]))
      findings.unshift(blockOf(search, end.slice(0, count), run));
    return strongest(findings);
  });
}

/** A column that numbers the rows goes on doing so through the summaries. */
const isCounting = (values: Float64Array, rows: number): boolean =>
  rows > 3 &&
  range(Math.min(rows - 1, 10)).filter((row) => values[row + 1] - values[row] === 1).length >=
    0.7 * Math.min(rows - 1, 10);

const isWellFilled = (values: Float64Array): boolean =>
  !values.includes(NaN) || 2 * values.filter(Number.isNaN).length <= values.length;

type WordsAt = (row: number) => string[];

function searchOf(columns: WordedColumn[], numeric: Float64Array[], rows: number, wordsAt: WordsAt): Search | null {
  const measured = numeric.filter((values) => !isCounting(values, rows) && isWellFilled(values.subarray(0, 200)));
  const usable = measured.length > 0 ? measured : numeric;
  const count = Math.min(usable.length, probesFor(rows));
  if (count === 0 || rows < 3) return null;
  const probes = range(count).map((i) => usable[Math.floor(((i + 0.5) * usable.length) / count)]);
  return { evidence: new Evidence(probes), labels: labelledRows(columns, rows, MAX_BLOCK, wordsAt), rows };
}

/** `numeric` are the columns of numbers, with their final values. */
export function summaryRows(
  columns: WordedColumn[],
  numeric: Float64Array[],
  rows: number,
  wordsAt: WordsAt,
): number[] {
  const search = searchOf(columns, numeric, rows, wordsAt);
  if (!search) return [];
  const found = new Set<number>();
  const take = ({ rows: own, odds }: Finding): boolean => odds >= PROOF && own.map((row) => found.add(row)).length > 0;
  const takeBlocks = (): boolean => endBlocks(search, found).filter(take).length > 0;
  takeBlocks();
  // With no words to tell them by, nobody writes subtotals.
  const directions = columns.some(({ codes }) => codes) ? [true, false] : [];
  const chains = directions.flatMap((isDown) => [
    likeliestSubtotals(search, SUM, isDown, found),
    likeliestSubtotals(search, MEAN, isDown, found),
    // A walk must start at a row of data, and a grand total may stand before it.
    likeliestSubtotals(search, SUM, isDown, new Set([...found, isDown ? 0 : rows - 1])),
  ]);
  if (take(strongest(chains))) takeBlocks();
  return [...found].sort((a, b) => a - b);
}

/** Rows that stay for want of proof, though their name or their arithmetic suggests a summary. */
export function doubtfulRows(
  columns: WordedColumn[],
  numeric: Float64Array[],
  rows: number,
  wordsAt: WordsAt,
  known: Set<number>,
): number[] {
  const search = searchOf(columns, numeric, rows, wordsAt);
  if (!search) return [];
  const named = [...search.labels].flatMap(([row, { kind, isPlain, repeats }]) =>
    kind === 'total' || (kind === 'mean' && isPlain && !repeats && (row < 1 || row >= rows - 2)) ? [row] : [],
  );
  const likely = endBlocks(search, known).flatMap(({ rows: own, odds }) => (odds >= DOUBT ? own : []));
  return [...new Set([...named, ...likely])].filter((row) => !known.has(row)).sort((a, b) => a - b);
}
