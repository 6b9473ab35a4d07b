// Weka's format: a list of attributes, then rows with commas between their cells.
import { InputError } from '@core/input-error';
import { checkLimit } from '@shared/limits';
import type { Grid } from './grid';

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const ATTRIBUTE = new RegExp(String.raw`^\s*@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'i');
const VALUE = new RegExp(String.raw`${QUOTED}|%.*|[^\s,{}%]+`, 'g');

const unquoted = (text: string): string => (/^['"]/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text);
const quoted = (text: string): string => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const valuesIn = (text: string): string[] =>
  (text.match(VALUE) ?? []).filter((value) => !value.startsWith('%')).map(unquoted);

/** A sparse row lists places and values. The rest are 0, or the first level. */
function cellsIn(line: string, blanks: string[]): string[] {
  if (!line.trimStart().startsWith('{'))
    return valuesIn(line).slice(0, /,\s*\{[\d.]+\}\s*$/.test(line) ? -1 : undefined);
  const [cells, pairs] = [[...blanks], valuesIn(line.slice(0, line.indexOf('}') + 1))];
  for (let i = 0; i + 1 < pairs.length; i += 2)
    if (Number(pairs[i]) < cells.length) cells[Number(pairs[i])] = pairs[i + 1];
  return cells;
}

/** The same lines as CSV, with the names in place of `@data`. Null for any other text. */
export function arffAsCsv(texts: string[]): { texts: string[]; declared: Grid['declared'] } | null {
  const opening = texts[0]
    .slice(0, 1 << 20)
    .split('\n', 10_000)
    .find((line) => !/^\s*(%|$)/.test(line));
  if (!opening || !/^\s*@relation\s/i.test(opening)) return null;
  const pieces = texts.map((text) => text.split(/\r?\n/));
  const dataAt = pieces[0].findIndex((line) => /^\s*@data\b/i.test(line));
  const attributes = pieces[0].slice(0, Math.max(dataAt, 0)).flatMap((line) => {
    const [, name, type] = ATTRIBUTE.exec(line) ?? [];
    return name ? [{ name: unquoted(name), levels: type.startsWith('{') ? valuesIn(type) : null, type }] : [];
  });
  if (attributes.length === 0 || attributes.some(({ type }) => /^relational/i.test(type)))
    throw new InputError(
      'unreadable',
      'This ARFF file has no @data section, or nests tables in its cells. Save it from Weka as CSV.',
    );
  checkLimit('columns', attributes.length);
  checkLimit('cells', attributes.length * (pieces[0].length - dataAt));
  const blanks = attributes.map(({ levels }) => levels?.at(0) ?? '0');
  const cellsAt = (line: string, i: number): string[] =>
    i > dataAt ? cellsIn(line, blanks) : i === dataAt ? attributes.map(({ name }) => name) : [];
  return {
    texts: pieces.map((lines, piece) =>
      lines
        .map((line, i) =>
          cellsAt(line, piece ? Infinity : i)
            .map(quoted)
            .join(','),
        )
        .join('\n'),
    ),
    declared: { headerLine: dataAt + 1, categories: attributes.flatMap(({ levels }, k) => (levels ? [k] : [])) },
  };
}
