import { Parser } from 'saxen';
import { InputError } from '@core/input-error';

export type Attributes = Partial<Record<string, string>>;

interface Visitor {
  open(tag: string, attributes: () => Attributes, decode: (text: string) => string): void;
  /** `text` is that of the <v> and <t> elements since the last <c> or <si> began. */
  close?(tag: string, text: string): void;
}

export const damagedWorkbook = (): InputError =>
  new InputError('damaged', 'The workbook is damaged and cannot be read. Open it in a spreadsheet and save it again.');

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Excel's own escape, for characters that XML cannot hold. */
export const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

export function visit(xml: string, visitor: Visitor): void {
  let text = '';
  let isValue = false;
  // Japanese workbooks keep a text's pronunciation beside it.
  let isPhonetic = false;
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) => {
    const tag = withoutPrefix(name);
    if (tag === 'c' || tag === 'si') text = '';
    isPhonetic ||= tag === 'rPh';
    isValue = (tag === 'v' || tag === 't') && !isPhonetic;
    visitor.open(tag, attributes, decode);
  });
  parser.on('text', (part, decode) => isValue && (text += decode(part)));
  parser.on('cdata', (part) => isValue && (text += part));
  parser.on('closeTag', (name) => {
    const tag = withoutPrefix(name);
    isValue = false;
    isPhonetic &&= tag !== 'rPh';
    visitor.close?.(tag, text);
  });
  parser.on('error', () => {
    throw damagedWorkbook();
  });
  if (xml) parser.parse(xml);
}

/** The decoded attributes of each element with the given tag, named without their prefixes. */
export function elementsIn(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  visit(xml, {
    open(tag, attributes, decode) {
      if (tag === wanted)
        found.push(
          Object.fromEntries(
            Object.entries(attributes()).map(([name, value = '']) => [withoutPrefix(name), decode(value)]),
          ),
        );
    },
  });
  return found;
}
