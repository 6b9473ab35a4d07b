// Gathers the body's cells into columns. What their marks mean is settled later.
import { range } from '@core/arrays';
import type { Job } from '@core/job';
import { checkLimit, checkPacking } from '@shared/limits';
import type { Separator } from '@shared/settings/reading';
import { blockOf, FORM_BITS, type Block } from './block';
import { ColumnBuilder } from './column-builder';
import type { Chunk, Grid } from './grid';
import { Form } from './numbers';
import { PlainLines } from './plain-lines';
import type { Stretch } from './source-rows';
import { DELIMITERS } from './split';

/** Shorter text is read before another thread could start. */
const MIN_SHARED_CHARACTERS = 8_000_000;

function startsOf(lengths: Uint32Array): Uint32Array {
  const starts = new Uint32Array(lengths.length);
  for (let i = 1; i < lengths.length; i++) starts[i] = starts[i - 1] + lengths[i - 1];
  return starts;
}

function holdsAny(
  { forms, values, lengths }: Block,
  starts: Uint32Array,
  k: number,
  from: number,
  to: number,
): boolean {
  for (let i = from; i < to; i++) {
    if (k >= lengths[i]) continue;
    const form: Form = forms[starts[i] + k] & FORM_BITS;
    if (form < Form.Missing || values[starts[i] + k] >= 0) return true;
  }
  return false;
}

/** The body's columns, which grow as it takes blocks in the file's order. */
export class Scan {
  readonly columns: ColumnBuilder[] = [];
  /** Every chunk, and those that hold rows of the body. */
  readonly chunks: Stretch[] = [];
  readonly stretches: Stretch[] = [];
  /** The rows that have more cells than the header, or in spaced text any other number of them. */
  readonly uneven: number[] = [];
  rows = 0;
  /** The line, from 1, that the next block starts on. */
  top = 1;
  /** Stands for every place that has held nothing so far, so that a stray cell far to the right costs one column. */
  private readonly blank: ColumnBuilder;
  private filledPlaces = 0;
  private readonly delimiter: number | undefined;
  private plain: PlainLines | undefined;

  constructor(
    private readonly grid: Grid,
    private readonly body: { firstLine: number; lastLine: number },
    private readonly width: number,
  ) {
    this.blank = new ColumnBuilder(grid.mostRows);
    this.widenTo(width);
    this.delimiter = Object.entries(DELIMITERS)
      .find(([name]) => name === grid.separator)?.[1]
      .charCodeAt(0);
  }

  add(chunk: Chunk, block: Block): void {
    const { columns, top, rows } = this;
    const { lines, lengths, simpleWidth } = block;
    let [from, to] = [0, lines.length];
    while (to > 0 && top + lines[to - 1] > this.body.lastLine) to--;
    while (from < to && top + lines[from] < this.body.firstLine) from++;
    if (simpleWidth !== this.width) this.noteWidths(lengths.subarray(from, to));
    const stretch = { chunk, firstLine: top, firstRow: rows, simpleWidth };
    this.chunks.push(stretch);
    if (to > from) this.stretches.push(stretch);
    const starts = startsOf(lengths);
    const longest = lengths.subarray(from, to).reduce((most, length) => Math.max(most, length), 0);
    const places = range(longest).filter((k) => columns[k] !== this.blank || holdsAny(block, starts, k, from, to));
    this.makeColumns(places.filter((k) => columns[k] === this.blank));
    for (const k of places) columns[k].take(block, starts, k, from, to, rows);
    this.rows += to - from;
    this.top += block.lineCount;
  }

  /** Takes a chunk of the body's text without splitting it, if its lines are regular. Gives their number, or else 0. */
  addPlain(chunk: Chunk): number {
    const { delimiter, top, rows, width, body } = this;
    if (!delimiter || chunk.text === null || top < body.firstLine || rows === 0) return 0;
    const plain = (this.plain ??= new PlainLines(delimiter, this.grid.isAscii()));
    const columns = this.columns.slice(0, width).map((column) => (column === this.blank ? null : column));
    const lines = plain.take(chunk.text, columns, rows, Math.min(body.lastLine - top + 1, this.grid.mostRows - rows));
    if (lines === 0) return 0;
    const stretch = { chunk, firstLine: top, firstRow: rows, simpleWidth: plain.areSimple ? width : 0 };
    this.chunks.push(stretch);
    this.stretches.push(stretch);
    this.rows += lines;
    this.top += lines;
    return lines;
  }

  private noteWidths(lengths: Uint32Array): void {
    const { width, grid } = this;
    for (let i = 0; i < lengths.length; i++) {
      if (lengths[i] === width || (lengths[i] < width && grid.separator !== 'spaces')) continue;
      this.widenTo(lengths[i]);
      if (grid.separator) this.uneven.push(this.rows + i);
    }
  }

  private widenTo(length: number): void {
    const { columns, grid } = this;
    if (grid.separator) checkLimit('columns', length);
    while (columns.length < length) columns.push(this.blank);
  }

  private makeColumns(places: number[]): void {
    const { mostRows, fileBytes } = this.grid;
    checkLimit('columns', (this.filledPlaces += places.length));
    checkLimit('cells', this.filledPlaces * (mostRows - 1));
    checkPacking('cells', this.filledPlaces * (mostRows - 1), fileBytes);
    for (const k of places) this.columns[k] = new ColumnBuilder(mostRows);
  }
}

/** One thread on the quick path beats several on the usual one, so only text with no delimiter is shared. */
const isWorthSharing = (text: string, separator: Separator, threads: number): boolean =>
  threads > 1 && text.length >= MIN_SHARED_CHARACTERS && !(separator in DELIMITERS);

export async function scanColumns(
  job: Job,
  grid: Grid,
  body: { firstLine: number; lastLine: number },
  width: number,
): Promise<Scan> {
  const scan = new Scan(grid, body, width);
  const goOn = (): Promise<void> | void => {
    job.report({ stage: 'Reading the table', fraction: scan.top / grid.mostLines });
    return job.pause();
  };
  const { texts, separator, spacing = null } = grid;
  if (texts && separator && isWorthSharing(texts[0], separator, job.machine.threads)) {
    const { sharedBlocks } = await import('./threads/shared-reading');
    for await (const { chunk, block } of sharedBlocks(texts, { separator, spacing }, job.machine.threads)) {
      await goOn();
      scan.add(chunk, block);
    }
    return scan;
  }
  for (const { chunk, lines, isTaken } of grid.scan((unsplit) => scan.addPlain(unsplit))) {
    await goOn();
    if (!isTaken) scan.add(chunk, blockOf(lines));
  }
  return scan;
}
