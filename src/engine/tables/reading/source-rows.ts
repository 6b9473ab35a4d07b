import { filledLength, type Cell, type Chunk } from './grid';

export interface Stretch {
  chunk: Chunk;
  firstLine: number;
  firstRow: number;
}

export interface SourceRow {
  /** From 1, as in a spreadsheet. */
  line: number;
  cells: Cell[];
}

/** The data rows as they were typed, read again from their chunks on demand. */
export class SourceRows {
  private latest: { stretch: Stretch; rows: SourceRow[] } | null = null;

  /** `kept` lists the places in a line that are columns of the table. */
  constructor(
    readonly stretches: Stretch[],
    private readonly firstDataLine: number,
    private readonly kept: number[],
  ) {}

  /** Whether the columns are the first cells of each line, with none passed over. */
  get isAsTyped(): boolean {
    return this.kept.at(-1) === this.kept.length - 1;
  }

  read({ chunk, firstLine }: Stretch): SourceRow[] {
    const { kept, isAsTyped } = this;
    const rows: SourceRow[] = [];
    chunk.read().forEach((cells, i) => {
      if (firstLine + i < this.firstDataLine || filledLength(cells) === 0) return;
      rows.push({
        line: firstLine + i,
        cells: isAsTyped && cells.length === kept.length ? cells : kept.map((k) => cells[k] ?? ''),
      });
    });
    return rows;
  }

  at(row: number): SourceRow {
    const stretch = this.stretches.findLast(({ firstRow }) => firstRow <= row) ?? this.stretches[0];
    if (this.latest?.stretch !== stretch) this.latest = { stretch, rows: this.read(stretch) };
    return this.latest.rows[row - stretch.firstRow];
  }

  /** Names a row so that it can be found both in the window and in the file. */
  place(row: number): string {
    const { line } = this.at(row);
    return line === row + 1 ? `row ${line}` : `row ${row + 1} (line ${line} of the file)`;
  }
}
