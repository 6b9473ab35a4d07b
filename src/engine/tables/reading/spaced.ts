// Text with spaces between its cells, where a name may hold a space and a blank may be a missing value.
import { bestBy, range } from '@core/arrays';
import type { Spacing } from '@shared/tables/layout';
import { commonest } from './grid';
import { readMarked } from './marked';
import { Form, readCell } from './numbers';

type Span = [start: number, end: number];

interface Word {
  text: string;
  span: Span;
  /** A number, or a sign for a missing one. */
  isValue: boolean;
}

const WORD = /"(?:[^"]|"")*"|[^ \t\r]+/g;

const unquoted = (cell: string): string => (/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);

const isValue = (text: string): boolean => readCell(text).form !== Form.Text || readMarked(text) !== null;

const wordsIn = (line: string): Word[] =>
  Array.from(line.matchAll(WORD), ({ 0: text, index }) => ({
    text: unquoted(text),
    span: [index, index + text.length],
    isValue: isValue(text),
  }));

const isMostlyValues = (words: Word[]): boolean => 2 * words.filter((word) => word.isValue).length >= words.length;

const overlap = (a: Span, b: Span): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** Neighbouring words that are no values make one cell. */
function phrases(words: Word[]): string[] {
  const cells: string[] = [];
  words.forEach((word, i) => {
    if (i > 0 && !word.isValue && !words[i - 1].isValue) cells[cells.length - 1] += ` ${word.text}`;
    else cells.push(word.text);
  });
  return cells;
}

/** Each word goes to the column that it stands in, and a remark to a cell past the last. Null if they do not line up. */
function placed(words: Word[], spans: Span[]): string[] | null {
  const cells = spans.map(() => '');
  let [k, previous] = [0, -1];
  for (const [i, { text, span, isValue }] of words.entries()) {
    while (k + 1 < spans.length && overlap(span, spans[k + 1]) > overlap(span, spans[k])) k++;
    if (spans.slice(Math.max(k - 1, 0), k + 2).filter((other) => overlap(span, other) > 0).length > 1) return null;
    const followsValue = k === previous && words[i - 1].isValue;
    if (followsValue && !isValue && k === spans.length - 1)
      return [
        ...cells,
        words
          .slice(i)
          .map((word) => word.text)
          .join(' '),
      ];
    if (followsValue && isValue) return null;
    cells[k] += k === previous ? ` ${text}` : text;
    previous = k;
  }
  return cells;
}

/** Without a spacing, every word is a cell. */
export function spacedCells(typed: string, spacing: Spacing | null): string[] {
  const line = typed.replace(/^#\s/, '  ');
  const texts = line.match(WORD) ?? [];
  if (!spacing || texts.length === 0) return texts.map(unquoted);
  const { width, spans } = spacing;
  const isComment = line !== typed;
  if (texts.length === width && !isComment && (!spans || texts.every(isValue))) return texts.map(unquoted);

  const words = wordsIn(line);
  const cells = words.map(({ text }) => text);
  const hasValues = words.some((word) => word.isValue);
  if (isComment && hasValues) return [typed.trim()];
  if (!hasValues) {
    const apart = line.trim().split(/\s{2,}|\t/);
    if (cells.length === width) return cells;
    if (apart.length === width) return apart;
  }
  const aligned = spans && placed(words, spans);
  if (aligned) return aligned;
  const joined = phrases(words);
  if (cells.length === width || (!hasValues && cells.length === width - 1)) return cells;
  if (hasValues && (joined.length === width || isMostlyValues(words))) return joined.length >= width ? joined : cells;
  return [typed.trim()];
}

/** The runs of characters that some line fills. */
function filledSpans(lines: Word[][]): Span[] {
  const spans: Span[] = [];
  for (const [start, end] of lines.flatMap((words) => words.map(({ span }) => span)).sort((a, b) => a[0] - b[0])) {
    const last = spans.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else spans.push([start, end]);
  }
  return spans;
}

/** A span of words alone, with no name above it, is the rest of the names on its left, or a remark. */
function columnSpans(body: Word[][], header: Word[]): Span[] {
  const words = body.flat();
  const within = (span: Span, among: Word[]): Word[] => among.filter((word) => overlap(word.span, span) > 0);
  const spans: Span[] = [];
  for (const span of filledSpans(body)) {
    const last = spans.at(-1);
    const own = within(span, words);
    const isNamed =
      header.length > 0
        ? within(span, header).some((word) => !last || word.span[0] > last[1])
        : own.length === body.length;
    const followsWords = last && within(last, words).some((word) => !word.isValue);
    if (followsWords && !isNamed && span[0] - last[1] === 1) last[1] = span[1];
    else if (!last || isNamed || own.length >= body.length || own.some((word) => word.isValue)) spans.push(span);
  }
  return spans;
}

/** How the sample's lines of data are laid out. */
export function spacingOf(sample: string): Spacing | null {
  const typed = sample.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
  const lines = typed.map(wordsIn);
  const valueCounts = lines.map((words) => words.filter((word) => word.isValue).length);
  const usual = commonest(valueCounts.filter(Boolean), (count) => count);
  if (usual === 0) return null;
  const usualPhrases = commonest(
    lines.filter((_, i) => valueCounts[i] === usual).map((words) => phrases(words).length),
  );
  const rows = range(lines.length).filter(
    (i) => 2 * valueCounts[i] >= usual && phrases(lines[i]).length - valueCounts[i] <= usualPhrases - usual + 1,
  );
  const body = rows.map((i) => lines[i]);
  const countings = [body.map((words) => words.length), body.map((words) => phrases(words).length)];
  const counts = bestBy(countings, (own) => {
    const width = commonest(own);
    return own.filter((count) => count === width).length;
  });
  const width = commonest(counts);
  const isPadded = rows.some((i) => /\S {2,}\S/.test(typed[i])) && !rows.some((i) => typed[i].includes('\t'));
  if (!isPadded || width > 500) return { width, spans: null };

  // The first lines may be a title with numbers in it, or a header of years, which need not line up.
  for (let skipped = 0; skipped <= Math.min(3, body.length - 2); skipped++) {
    const above = lines.slice(Math.max(0, rows[skipped] - 2), rows[skipped]).toReversed();
    const header = above.length > 0 ? bestBy(above, (words) => -Math.abs(words.length - width)) : [];
    const spans = columnSpans(body.slice(skipped), header);
    if (
      spans.length >= usualPhrases &&
      spans.length <= Math.max(width, header.length + 1) &&
      body.slice(skipped).every((words) => placed(words, spans))
    )
      return { width: spans.length, spans };
  }
  return { width, spans: null };
}
