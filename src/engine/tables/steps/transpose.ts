// Columns become rows, for a table that has a sample in each column.
import { indicesWhere, range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { LIMITS } from '@shared/limits';
import { placeOf, type ColumnSpec } from '@shared/tables/columns';
import { count, counted } from '@shared/wording/format';
import { quotedList } from '@shared/wording/steps';
import { findColumns } from '../find-columns';
import type { Frame } from '../frame';
import { numbersOf } from '../variables';
import { headLines } from './head-lines';
import { BLANK, keyFor, keysOf, listedKeys, type Key } from './keys';
import { amountColumn, effect, keyColumn, reshaped, skippedRows, type Made } from './made';
import { checkHeadings, namesIn, placeNamed, type Stage } from './stage';

const HEADING = 'name';

/** Beside samples of numbers: the columns of words, and those before the first that would be clustered. */
function annotations({ columns }: Frame, specs: ColumnSpec[]): number[] {
  const first = specs.findIndex(({ role, place }) => role === 'feature' && columns[place].numbers);
  const found = range(columns.length).filter((place) => place < first || !columns[place].numbers);
  return 2 * found.length <= columns.length ? found : [];
}

function checkWidth(rows: number): void {
  if (rows < LIMITS.columns) return;
  throw new InputError(
    'too-large',
    `Turning ${counted(rows, 'row')} would give ${count(rows + 1)} columns, and the limit is ${count(LIMITS.columns)}. Keep fewer rows first.`,
  );
}

/** One row of the frame as a column. Its words are looked up only if it has any. */
async function turned(
  job: Job,
  frame: Frame,
  row: number,
  name: string,
  places: number[],
  numbers: (Float64Array | null)[],
): Promise<Made> {
  const values = new Float64Array(numbers.length);
  for (let at = 0; at < values.length; at++) values[at] = numbers[at]?.[row] ?? NaN;
  const isWord = (at: number): boolean => Number.isNaN(values[at]) && Boolean(frame.columns[places[at]].codes?.[row]);
  if (!values.includes(NaN) || !places.some((_, at) => isWord(at))) return amountColumn(name, values);
  const keys: Key[] = [];
  for (const [at, value] of values.entries()) {
    const words = isWord(at) && (await keysOf(job, frame, places[at]));
    keys.push(
      words ? words.list[words.codes[row]] : Number.isNaN(value) ? BLANK : { cell: value, value, isGap: false },
    );
  }
  return keyColumn(name, listedKeys(keys));
}

export const transpose: Stage<'transpose'> = {
  async settle(job, frame, step, specs) {
    checkWidth(frame.rows - frame.asides.length - frame.leftOut.length);
    const { columns } = frame;
    const likely = placeOf(specs, 'rowName') ?? (columns[0].values && specs[0].role === 'feature' ? null : 0);
    const key = step.key === null ? (likely === null ? null : columns[likely].name) : namesIn(frame, [step.key])[0];
    if (key !== null) checkHeadings(key, (await keysOf(job, frame, placeNamed(frame, key))).list, step.namesColumns);
    const without = annotations(frame, specs).map((place) => columns[place].name);
    return { ...step, key, without: step.without ?? without.filter((name) => name !== key) };
  },

  async apply(job, frame, { key, without }) {
    const skipped = skippedRows(frame);
    const rows = indicesWhere(frame.rows, (row) => !skipped[row]);
    checkWidth(rows.length);
    const keyPlace = key === null ? -1 : placeNamed(frame, key);
    const names = key === null ? null : await keysOf(job, frame, keyPlace);
    const passed = findColumns(frame, without ?? []).filter((place) => place >= 0);
    const places = range(frame.columns.length).filter((place) => place !== keyPlace && !passed.includes(place));
    if (places.length === 0) throw new InputError('no-rows-kept', 'The table has no columns that could become rows.');
    const numbers = places.map((place) => (frame.columns[place].numbers ? numbersOf(frame, place) : null));

    const headings = places.map((place) => frame.columns[place].name);
    const named = listedKeys(headings.map((cell) => ({ cell, value: NaN, isGap: false })));
    const fields = [keyColumn(HEADING, named, undefined, { role: 'rowName', reason: 'it names the rows' })];
    for (const [i, line] of headLines(frame).entries()) {
      const keys = listedKeys(headings.map((name) => keyFor(line.get(name) ?? '')));
      const name = line.get(key ?? '') || `heading ${i + 2}`;
      if (keys.list.length > 2)
        fields.push(keyColumn(name, keys, undefined, { role: 'aside', reason: 'it was a line of the header' }));
    }
    for (const row of rows) {
      await job.pause();
      const name = String(names?.list[names.codes[row]].cell ?? '') || `row ${frame.idOf(row) + 1}`;
      fields.push(await turned(job, frame, row, name, places, numbers));
    }
    const others = passed.map((place) => frame.columns[place].name);
    const message = `${counted(places.length, 'column')} and ${counted(rows.length, 'row')} changed places.${others.length > 0 ? ` Not carried over: ${quotedList(others)}.` : ''}`;
    return reshaped(frame, fields, range(places.length), 'none', [effect(message)]);
  },
};
