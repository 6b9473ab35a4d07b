import type { Separator } from '@shared/settings/reading';

/** Only a workbook has cells that are numbers already. */
export type Cell = string | number;

/** A run of lines. Text is kept as text, and split into cells again whenever they are needed. */
export interface Chunk {
  read(): Cell[][];
  /** The lines as they were typed, or null for a workbook. */
  text: string | null;
}

/** A file as lines of cells, before anything is known of headers or numbers. Lines count as a spreadsheet's rows do. */
export interface Grid {
  /** Each chunk, with its cells from the first reading. */
  scan(): Generator<{ chunk: Chunk; lines: Cell[][] }>;
  mostLines: number;
  separator: Separator | null;
  sheet: string | null;
  sheets: string[];
  isAscii(): boolean;
}

export const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

export const isBlank = (cell: Cell): boolean => cell === '' || (typeof cell === 'string' && cell.trim() === '');

/** The number of cells up to the last that is filled. */
export const filledLength = (line: Cell[]): number => line.findLastIndex((cell) => !isBlank(cell)) + 1;

export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, timesA], [b, timesB]) => timesB - timesA || b - a).at(0)?.[0] ?? 0;
}
