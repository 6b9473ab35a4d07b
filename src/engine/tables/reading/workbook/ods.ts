// OpenDocument spreadsheets, as LibreOffice saves them.
import { checkLimit } from '@shared/limits';
import { unzipEntry } from '../../../files/zip';
import type { Cell } from '../grid';
import { MAX_SHEET_COLUMNS, type Merge, type Sheet, type SheetContent } from './sheets';
import { damagedWorkbook, plainAttributes, visit, type Attributes } from './xml';

const RUN_LINES = 1024;

const times = (attribute: string | undefined): number => Math.max(1, Math.floor(Number(attribute)) || 1);
const isHidden = ({ visibility = 'visible' }: Attributes): boolean => visibility !== 'visible';

/** `text` is what the cell shows. A number is taken from its value, which is neither rounded nor in a local form. */
function cellOf(attributes: Attributes, text: string): Cell {
  const { value, 'value-type': type, 'date-value': date, 'time-value': time, 'boolean-value': truth } = attributes;
  if (type === 'error') return text;
  if (truth) return truth.toUpperCase();
  if (date) return date.replace('T00:00:00', '').replace('T', ' ');
  if (time) return time.replace(/^PT(\d+)H(\d\d)M(\d\d(?:\.\d+)?)S$/, '$1:$2:$3');
  if (type === 'string' || !Number.isFinite(Number(value))) return text;
  return /^0\d+$/.test(text) ? text : Number(value);
}

/** Gathers one sheet. A blank row or cell may be repeated a million times, and takes no room unless a value follows. */
class SheetBuilder {
  private readonly lines: Cell[][] = [];
  private readonly hiddenLines = new Set<number>();
  private readonly hiddenPlaces: number[] = [];
  private readonly merges: Merge[] = [];
  private line: Cell[] = [];
  private linesBefore = 0;
  private place = 0;
  private columns = 0;
  private cells = 0;

  addColumn(attributes: Attributes): void {
    const end = Math.min(this.columns + times(attributes['number-columns-repeated']), MAX_SHEET_COLUMNS);
    for (; this.columns < end; this.columns++) if (isHidden(attributes)) this.hiddenPlaces.push(this.columns);
  }

  addCell(attributes: Attributes, cell: Cell): void {
    const [start, down] = [this.place, times(attributes['number-rows-spanned'])];
    this.place += times(attributes['number-columns-repeated']);
    if (cell === '') return;
    if (this.place > MAX_SHEET_COLUMNS) throw damagedWorkbook();
    while (this.line.length < this.place) this.line.push(this.line.length < start ? '' : cell);
    if (down > 1) this.merges.push({ place: start, top: this.linesBefore + 1, bottom: this.linesBefore + down });
  }

  endRow(attributes: Attributes): void {
    const { line, lines, linesBefore } = this;
    const repeats = times(attributes['number-rows-repeated']);
    [this.line, this.place, this.linesBefore] = [[], 0, linesBefore + repeats];
    if (line.length === 0) return;
    checkLimit('rows', this.linesBefore - 1);
    checkLimit('cells', (this.cells += repeats * line.length));
    const blank: Cell[] = [];
    while (lines.length < linesBefore) lines.push(blank);
    while (lines.length < this.linesBefore) {
      lines.push(line);
      if (isHidden(attributes)) this.hiddenLines.add(lines.length);
    }
  }

  content(): SheetContent {
    const { lines, hiddenLines, hiddenPlaces, merges } = this;
    return {
      mostLines: lines.length,
      hiddenLines,
      hiddenPlaces,
      merges,
      *runs() {
        for (let at = 0; at < lines.length; at += RUN_LINES)
          yield () => lines.slice(at, at + RUN_LINES).map((line) => [...line]);
      },
    };
  }
}

/** Comments and drawings lie inside cells, and have text and even tables of their own. */
const ASIDES = new Set([
  'annotation',
  'frame',
  'shapes',
  'custom-shape',
  'tracked-changes',
  'dde-links',
  'covered-table-cell',
]);
const SPACES: Partial<Record<string, string>> = { s: ' ', tab: '\t', 'line-break': '\n' };

export function openOds(bytes: Uint8Array): Sheet[] {
  const sheets: Sheet[] = [];
  const hiddenStyles = new Set<string | undefined>();
  let builder = new SheetBuilder();
  let [style, row, cell]: Attributes[] = [{}, {}, {}];
  let paragraphs: string[] = [];
  let [asideDepth, isInParagraph] = [0, false];
  const append = (text: string): void => {
    if (isInParagraph && asideDepth === 0) paragraphs[paragraphs.length - 1] += text;
  };
  visit(unzipEntry(bytes, 'workbookBytes', 'content.xml').toString(), {
    open(tag, written) {
      const attributes = (): Attributes => plainAttributes(written());
      if (tag === 'covered-table-cell' && asideDepth === 0) builder.addCell(attributes(), '');
      if (ASIDES.has(tag)) asideDepth++;
      if (asideDepth > 0) return;
      if (tag === 'table-cell') [cell, paragraphs, isInParagraph] = [attributes(), [], false];
      else if (tag === 'p') isInParagraph = paragraphs.push('') > 0;
      else if (tag === 'table-row') row = attributes();
      else if (tag === 'table-column') builder.addColumn(attributes());
      else if (tag === 'style') style = attributes();
      else if (tag === 'table-properties' && attributes().display === 'false') hiddenStyles.add(style.name);
      else if (tag === 'table') {
        const [own, { name = '', 'style-name': styleName = '' }] = [(builder = new SheetBuilder()), attributes()];
        sheets.push({ name, isHidden: hiddenStyles.has(styleName), open: () => own.content() });
      } else append(SPACES[tag] ?? '');
    },
    text: append,
    close(tag) {
      if (ASIDES.has(tag)) asideDepth--;
      if (asideDepth > 0) return;
      if (tag === 'p') isInParagraph = false;
      else if (tag === 'table-cell') builder.addCell(cell, cellOf(cell, paragraphs.join('\n')));
      else if (tag === 'table-row') builder.endRow(row);
    },
  });
  if (sheets.length === 0) throw damagedWorkbook();
  return sheets;
}
