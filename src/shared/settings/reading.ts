// How a table's file is read.
import { capitalised } from '../wording/format';
import { z } from '../zod';
import { oneOf } from './checks';
import { shapeOf, usualValues, type SettingTable } from './setting';

export const SEPARATORS = ['comma', 'semicolon', 'tab', 'pipe', 'spaces', 'none'] as const;
const DECIMALS = ['point', 'comma'] as const;
export const CHARSETS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'shift_jis',
  'gbk',
  'euc-kr',
] as const;

export type Separator = (typeof SEPARATORS)[number];
export type Decimal = (typeof DECIMALS)[number];
export type Charset = (typeof CHARSETS)[number];

export interface Reading {
  sheet: string | null;
  encoding: Charset | 'auto';
  separator: Separator | 'auto';
  decimal: Decimal | 'auto';
  /** The line that holds the column names, or 0 for none. */
  headerRow: number | 'auto';
}

const MARK_NAMES: Partial<Record<string, string>> = {
  ',': 'comma',
  '.': 'point',
  ';': 'semicolon',
  '|': 'pipe',
  '\t': 'tab',
  '\\t': 'tab',
  ' ': 'spaces',
};

const lastOf = (texts: string[]): string => texts[texts.length - 1];
const markNamed = (texts: string[]): string => MARK_NAMES[lastOf(texts)] ?? lastOf(texts).toLowerCase();

const choiceAmong = (names: readonly string[], labelOf: (name: string) => string) =>
  ({
    section: 'main',
    kind: 'choice',
    labels: { auto: 'Automatic', ...Object.fromEntries(names.map((name) => [name, labelOf(name)])) },
  }) as const;

export const READING_SETTINGS: SettingTable<Reading> = {
  sheet: {
    label: 'Sheet',
    schema: z.string().nullable(),
    usual: null,
    flag: { name: '--sheet', argument: 'name', help: 'the sheet of a workbook', read: lastOf },
    control: null,
    sentence: null,
    resets: { headerRow: 'auto' },
  },
  separator: {
    label: 'Separator',
    schema: oneOf('The separator', ['auto', ...SEPARATORS]),
    usual: 'auto',
    flag: {
      name: '--separator',
      argument: 'name',
      help: 'comma, semicolon, tab, pipe, spaces or none',
      read: markNamed,
    },
    control: choiceAmong(SEPARATORS, capitalised),
    sentence: null,
  },
  encoding: {
    label: 'Encoding',
    schema: oneOf('The encoding', ['auto', ...CHARSETS]),
    usual: 'auto',
    flag: { name: '--encoding', argument: 'name', help: 'such as utf-8 or windows-1250' },
    control: choiceAmong(CHARSETS, (name) => name.toUpperCase()),
    sentence: null,
  },
  decimal: {
    label: 'Decimal mark',
    schema: oneOf('The decimal mark', ['auto', ...DECIMALS]),
    usual: 'auto',
    flag: { name: '--decimal', argument: 'mark', help: 'point or comma', read: markNamed },
    control: choiceAmong(DECIMALS, (mark) => (mark === 'point' ? 'Point (1.5)' : 'Comma (1,5)')),
    sentence: null,
  },
  headerRow: {
    label: 'Header row',
    schema: z.custom<number | 'auto'>(
      (line) => line === 'auto' || (Number.isInteger(line) && Number(line) >= 0),
      'The header row must be auto, a line number, or 0 for none.',
    ),
    usual: 'auto',
    flag: { name: '--header-row', argument: 'line', help: 'the line with the column names, or 0 for none' },
    control: { section: 'main', kind: 'number' },
    sentence: null,
  },
};

export const AUTO_READING = usualValues(READING_SETTINGS);

export const readingSchema: z.ZodType<Reading> = z.object(shapeOf(READING_SETTINGS));
