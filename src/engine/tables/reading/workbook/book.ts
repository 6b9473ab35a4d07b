// The libraries for this hold every cell of every sheet at once, and fail on a sheet of a million rows.
import { posix } from 'node:path';
import { checkUnpacked, unzipWithin } from '../../../files/zip';
import { formatsIn, type Format } from './formats';
import { damagedWorkbook, elementsIn, unescaped, visit } from './xml';

export interface Book {
  sheets: { name: string; isHidden: boolean; unpack(): Buffer }[];
  strings: string[];
  formats: Format[];
}

export function openBook(bytes: Uint8Array): Book {
  checkUnpacked(bytes, 'workbookBytes', (name) => /\.(xml|rels)$/.test(name));
  const part = (path: string): Buffer => {
    const found = unzipWithin(bytes, 'workbookBytes', (name) => name === path)[path] ?? new Uint8Array();
    return Buffer.from(found.buffer, found.byteOffset, found.length);
  };
  const textOf = (path = ''): string => new TextDecoder().decode(part(path));

  const links = elementsIn(textOf('xl/_rels/workbook.xml.rels'), 'Relationship').map(({ Id, Type, Target = '' }) => ({
    id: Id,
    kind: Type?.split('/').at(-1),
    path: posix.resolve('/xl', Target).slice(1),
  }));
  const linked = (wanted: string): string => textOf(links.find(({ kind }) => kind === wanted)?.path);
  const workbook = textOf('xl/workbook.xml');
  const sheets = elementsIn(workbook, 'sheet').flatMap(({ name = '', id, state = 'visible' }) => {
    const link = links.find((other) => other.id === id && other.kind === 'worksheet');
    return link ? [{ name, isHidden: state !== 'visible', unpack: () => part(link.path) }] : [];
  });
  if (sheets.length === 0) throw damagedWorkbook();

  const strings: string[] = [];
  visit(linked('sharedStrings'), {
    open: () => {},
    close: (tag, text) => tag === 'si' && strings.push(unescaped(text)),
  });
  const is1904 = /^(1|true)$/.test(elementsIn(workbook, 'workbookPr').at(0)?.date1904 ?? '');
  return { sheets, strings, formats: formatsIn(linked('styles'), is1904 ? 1904 : 1900) };
}
