import { InputError } from '@core/input-error';
import { isZip, listZip } from './zip';

export type FileKind = 'text' | 'workbook' | 'image';

/* eslint-disable no-control-regex -- file signatures are bytes */
const IMAGE = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+])/s;
const REFUSED: [RegExp, string][] = [
  [/^$/, 'The file is empty.'],
  [/^%PDF-/, 'This is a PDF document, whatever its name says. Copy its table into a spreadsheet, and open that.'],
  [/^\xd0\xcf\x11\xe0/, 'This is an old or password-protected Office file. Save it as .xlsx or CSV, with no password.'],
  [/^\x1f\x8b/, 'This is a gzip archive. Unpack it first.'],
  [/^(BM....\0\0\0\0|....ftyp)/s, 'This image format is not supported. Save it as PNG, JPEG, WebP, TIFF or GIF.'],
  [
    /^\s*\{\s*"format":\s*"sfumato-model"/,
    'This is a saved model. Open a table or an image, then apply the model to it.',
  ],
  [/^\s*(\{\s*"|\[\s*[{[])/, 'This is JSON, not a table. Save the data as CSV or .xlsx.'],
  [
    /^\s*<(!doctype|html|\?xml|svg)/i,
    'This is a web page or XML, not a table. Open it in a spreadsheet and save it as CSV or .xlsx.',
  ],
];
/* eslint-enable no-control-regex */

/** What a file holds, whatever its ending. */
export function kindOf(bytes: Uint8Array): FileKind {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  if (IMAGE.test(start)) return 'image';
  const refusal = REFUSED.find(([signature]) => signature.test(start));
  if (refusal) throw new InputError('unreadable', refusal[1]);
  if (!isZip(bytes)) return 'text';
  if (listZip(bytes).has('xl/workbook.xml')) return 'workbook';
  throw new InputError(
    'unreadable',
    'This archive is neither an .xlsx workbook nor a Sfumato project. Save the table as .xlsx or CSV.',
  );
}
