// What the host and the reader of cells agree on. This file is both TypeScript and AssemblyScript.

/** What a cell turned out to be. The first five are numbers. */
export enum Form {
  /** Says nothing about the decimal mark. */
  Plain,
  PointDecimal,
  CommaDecimal,
  /** Such as 1.234, whose mark could also group thousands. Its value takes the mark as decimal. */
  PointEither,
  CommaEither,
  Missing,
  /** A lone dash: 0 among accounting amounts, and missing elsewhere. */
  Dash,
  Text,
}

/** A cell's byte holds its form, and flags above it. */
export const FORM_BITS = 15;
/** Three digits or more that begin with 0, as codes do. */
export const ZERO_LED = 16;

/** So many digits make a whole number that a float64 holds exactly. */
export const EXACT_DIGITS = 15;
/** The last power of ten that a float64 holds exactly. */
export const MAX_POWER = 22;

/** Flags for what was met in a column. */
export enum Met {
  Number = 1,
  Word = 2,
  /** A cell that is neither a plain number nor empty. */
  Spelled = 4,
  Empty = 8,
}

export const MAX_LINES = 65_536;
export const MAX_CHARACTERS = 1_000_000;

// One column's cells come out here, each as a float64, a u32, a u16 and a byte.
export const VALUES = 65_536;
export const ENTRIES = VALUES + 8 * MAX_LINES;
export const CODES = ENTRIES + 4 * MAX_LINES;
export const FORMS = CODES + 2 * MAX_LINES;
/** A byte for each line, which is 1 once one of its cells has held something. */
export const FILLED = FORMS + MAX_LINES;
/** The lines in UTF-8, with room to read a vector past either end. */
export const TEXT = FILLED + MAX_LINES + 64;
/** The address of the byte that ends each cell, as a u32, after that of the byte before the text. */
export const CELL_ENDS = TEXT + 3 * MAX_CHARACTERS + 128;
/** The lexicons lie from here on, and the memory grows with them. */
export const HEAP = CELL_ENDS + 4 * MAX_CHARACTERS + 128;

/** Where the fields of a lexicon's record lie. */
export enum Record {
  /** A float64 for a number. A word has its entry here, as a u32. */
  Value = 0,
  Length = 8,
  Code = 12,
  Form = 14,
  Bytes = 16,
}
