// What a project keeps of a table's file. Every line keeps its number, so the recorded layouts still hold.
import type { Job } from '@core/job';
import type { Reading } from '@shared/settings/reading';
import type { Layout } from '@shared/tables/layout';
import { unpacked } from '../reading/open-grid';
import type { Table } from '../reading/read-table';
import { trimmedWorkbook } from './trimmed-workbook';

/** A chunk's text, line by line. A line may hold line breaks inside its quoted cells. */
function typedLines(text: string, lines: unknown[][]): string[] {
  const pieces = text.split('\n');
  let at = 0;
  return lines.map((cells) => pieces.slice(at, (at += cells.join('').split('\n').length)).join('\n'));
}

/** The lines above the table are emptied, and those below it are dropped. Null if there is nothing on any of them. */
function trimmedText({ chunks }: Table, layouts: Layout[]): Uint8Array | null {
  const [top, last] = [
    Math.min(...layouts.map(({ topLine }) => topLine)),
    Math.max(...layouts.map(({ lastLine }) => lastLine)),
  ];
  const dropped: string[] = [];
  const parts = chunks.flatMap(({ chunk, firstLine }, i) => {
    const text = chunk.text ?? '';
    if (firstLine >= top && (chunks.at(i + 1)?.firstLine ?? Infinity) <= last + 1) return [text];
    return typedLines(text, chunk.read()).flatMap((line, at) => {
      if (firstLine + at >= top && firstLine + at <= last) return [line];
      dropped.push(line);
      return firstLine + at < top ? [''] : [];
    });
  });
  return dropped.some((line) => line.trim() !== '')
    ? Buffer.concat([Buffer.from('\ufeff'), ...parts.map((part) => Buffer.from(`${part}\n`))])
    : null;
}

export async function trimmedFile(
  job: Job,
  file: Uint8Array,
  readings: Reading[],
  tableOf: (reading: Reading) => Promise<Table>,
): Promise<Uint8Array> {
  // The first edition of the rules reads hidden cells and notes too.
  if (readings.some(({ edition }) => edition === 1)) return file;
  const read: { reading: Reading; layout: Layout }[] = [];
  for (const reading of readings) read.push({ reading, layout: reading.layout ?? (await tableOf(reading)).layout });
  const { bytes, kind } = unpacked(file);
  if (kind === 'workbook' || kind === 'ods') return (await trimmedWorkbook(job, bytes, read)) ?? file;
  const table = await tableOf(readings[0]);
  const isOneText = read.every(
    ({ reading, layout }) => reading.encoding === readings[0].encoding && layout.separator === table.layout.separator,
  );
  const layouts = read.map(({ layout }) => layout);
  return (isOneText && !table.grid.declared ? trimmedText(table, layouts) : null) ?? file;
}
