import type { Decimal } from '@shared/settings/reading';
import type { ColumnKind } from '@shared/tables/overview';
import type { Cell } from './grid';
import { Form, isNumber, readCell } from './numbers';

export interface Column {
  name: string;
  kind: ColumnKind;
  /** NaN where missing. Only for numbers. */
  values: Float64Array | null;
  missing: number;
  /** Rows of a numeric column that hold something else. */
  unreadable: { count: number; rows: number[] };
  /** Dashes that were read as 0. */
  zeroDashes: number;
  hasLeadingZeros: boolean;
  /** For an unclear column, a row whose number could be read two ways. */
  unclearRow: number;
  /** How often each text occurs, for the first MAX_TEXTS of them. */
  texts: Map<string, number>;
}

export const MAX_TEXTS = 1000;
const MAX_EXAMPLES = 5;
const DATE =
  /^\d{4}[-/.]\d\d?\b|^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b|^\d\d?:\d\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[-, ]+\d/i;

/** Gathers a column's cells as they stream past. What its marks mean is settled only at the end. */
export class ColumnBuilder {
  private values: Float64Array | null = null;
  private readonly forms: Uint8Array;
  private readonly counts = new Uint32Array(Form.Text + 1);
  private readonly signs = new Set<string>();
  private readonly texts = new Map<string, number>();
  private hasLeadingZeros = false;

  /** A column that begins late is missing from the `rows` before. */
  constructor(
    private readonly mostRows: number,
    private rows: number,
  ) {
    this.forms = new Uint8Array(mostRows).fill(Form.Missing, 0, rows);
    this.counts[Form.Missing] = rows;
  }

  add(cell: Cell): void {
    const { form, value, sign } = readCell(cell);
    const row = this.rows++;
    this.forms[row] = form;
    this.counts[form]++;
    if (sign) this.signs.add(sign);
    if (isNumber(form)) {
      (this.values ??= new Float64Array(this.mostRows))[row] = value;
      if (form === Form.Plain && value !== 0 && typeof cell === 'string' && cell.startsWith('0'))
        this.hasLeadingZeros ||= /^\d+$/.test(cell);
    } else if (form === Form.Text) {
      const text = String(cell).trim();
      if (this.texts.size < MAX_TEXTS) this.texts.set(text, (this.texts.get(text) ?? 0) + 1);
    }
  }

  get isEmpty(): boolean {
    return this.counts[Form.Missing] === this.rows;
  }

  get isNumeric(): boolean {
    const numbers = this.rows - this.counts[Form.Missing] - this.counts[Form.Dash] - this.counts[Form.Text];
    return numbers > 0 && numbers >= 2 * this.counts[Form.Text];
  }

  /** The mark that the column's clear cells use. A few strays typed the other way do not upset it. */
  get clearDecimal(): Decimal | 'both' | null {
    const [points, commas] = [this.counts[Form.PointDecimal], this.counts[Form.CommaDecimal]];
    if (points + commas === 0) return null;
    return points >= 10 * commas ? 'point' : commas >= 10 * points ? 'comma' : 'both';
  }

  /** What can be told from this column alone, where no cell in the file is clear. */
  likelyDecimal(pointsAreDecimal: boolean): Decimal | null {
    if (this.signs.has('$') || this.signs.has('£')) return 'point';
    // Beside plain numbers such as 950, the comma of 1,200 groups thousands.
    return pointsAreDecimal && (this.counts[Form.CommaEither] === 0 || this.counts[Form.Plain] > 0) ? 'point' : null;
  }

  /** With `isStrict`, the user chose the mark, and a cell that uses the other is unreadable. */
  finish(name: string, decimal: Decimal | null, isStrict: boolean): Column {
    const { rows, counts, texts, hasLeadingZeros } = this;
    const missing = counts[Form.Missing] + counts[Form.Dash];
    const column: Column = {
      name,
      kind: 'text',
      values: null,
      missing,
      unreadable: { count: 0, rows: [] },
      zeroDashes: 0,
      hasLeadingZeros,
      unclearRow: -1,
      texts,
    };
    if (missing === rows) return { ...column, kind: 'empty' };
    if (!this.isNumeric || !this.values) {
      return [...texts.keys()].filter((text) => DATE.test(text)).length > texts.size / 2
        ? { ...column, kind: 'date' }
        : column;
    }
    const forms = this.forms.subarray(0, rows);
    if (!decimal && counts[Form.PointEither] + counts[Form.CommaEither] > 0) {
      return {
        ...column,
        kind: 'unclear',
        unclearRow: forms.findIndex((form) => form === Form.PointEither || form === Form.CommaEither),
      };
    }

    const values = this.values.subarray(0, rows);
    const [grouping, stray] =
      decimal === 'comma' ? [Form.PointEither, Form.PointDecimal] : [Form.CommaEither, Form.CommaDecimal];
    const zeroDashes = this.signs.size > 0 ? counts[Form.Dash] : 0;
    const { unreadable } = column;
    for (let row = 0; row < rows; row++) {
      const form: Form = forms[row];
      const isUnreadable = form === Form.Text || (isStrict && form === stray);
      if (isUnreadable && ++unreadable.count <= MAX_EXAMPLES) unreadable.rows.push(row);
      if (form === grouping) values[row] = Number((values[row] * 1000).toPrecision(15));
      else if (form === Form.Dash && zeroDashes) values[row] = 0;
      else if (isUnreadable || !isNumber(form)) values[row] = NaN;
    }
    return { ...column, kind: 'number', values, zeroDashes, missing: missing - zeroDashes + unreadable.count };
  }
}
