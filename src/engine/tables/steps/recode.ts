// Gives a column other values, or another name.
import { sum } from '@core/arrays';
import { InputError } from '@core/input-error';
import { change } from '@shared/note';
import { isDigest } from '@shared/tables/step-privacy';
import { count, counted, wasOrWere } from '@shared/wording/format';
import { inQuotes } from '@shared/wording/steps';
import type { Frame } from '../frame';
import { isAscii } from '../reading/grid';
import { digestOfKey, keyCounts, keyedBy, keyFinder, keyFor, keysOf, listedKeys, type Key } from './keys';
import { effect, keyColumn, replacing, withFields } from './made';
import { placeNamed, privacyOfKeys, type Stage } from './stage';

const standingFor = (digest: string, { cell }: Key): Key => ({
  cell: String(cell) || 'withheld',
  value: NaN,
  isGap: false,
  standsFor: digest,
});

export const recode: Stage<'recode'> = {
  async settle(job, frame, step) {
    const place = placeNamed(frame, step.column);
    const { name: column } = frame.columns[place];
    return {
      ...step,
      column,
      privacy: privacyOfKeys(column, (await keysOf(job, frame, place)).list, step.pairs.flat()),
    };
  },

  async apply(job, frame, { column: name, pairs }) {
    const place = placeNamed(frame, name);
    const [column, old] = [frame.columns[place], await keysOf(job, frame, place)];
    const found = old.list.map(keyFinder(pairs.map(([from]) => from)));
    const hasDigests = pairs.some(([, to]) => isDigest(to));
    const held = new Map(hasDigests ? old.list.toReversed().map((key) => [digestOfKey(key), key]) : []);
    // A withheld value that the column holds is that value again, so that what was merged stays merged.
    const recoded = (own: Key, to: string): Key =>
      isDigest(to) ? (held.get(to) ?? standingFor(to, own)) : keyFor(to.trim());
    const { list, codes: codeOf } = listedKeys(
      old.list.map((own, code) => (found[code] < 0 ? own : recoded(own, pairs[found[code]][1]))),
    );
    const codes = old.codes.map((code) => codeOf[code]);
    for (const row of frame.asides) codes[row] = 0;
    const counts = keyCounts(old);
    const changed = sum(counts.filter((_, code) => found[code] >= 0));
    const absent = pairs.length - new Set(found.filter((at, code) => at >= 0 && counts[code] > 0)).size;
    const missed = `No row of ${inQuotes(name)} holds ${pairs.length > 1 ? `${count(absent)} of the values` : 'the value'} to be recoded.`;
    const made = keyColumn(column.name, { list, codes }, { ...column, declared: null });
    return replacing(frame, new Map([[place, made]]), [
      effect(`In ${inQuotes(name)}, ${counted(changed, 'cell')} ${wasOrWere(changed)} recoded.`),
      ...(absent > 0 ? [change('value-not-found', missed)] : []),
    ]);
  },
};

export function checkFreeName(frame: Frame, name: string): void {
  if (frame.columns.some((column) => column.name === name))
    throw new InputError('name-taken', `The table already has a column named ${inQuotes(name)}. Choose another name.`);
}

export const rename: Stage<'rename'> = {
  settle: (_, frame, step) => ({ ...step, column: frame.columns[placeNamed(frame, step.column)].name }),
  apply(_, frame, { column, name }) {
    const place = placeNamed(frame, column);
    checkFreeName(frame, name);
    const renamed = keyedBy({ ...frame.columns[place], name }, (job) => keysOf(job, frame, place));
    return {
      ...withFields(frame, [], [effect(`${inQuotes(column)} was taken as ${inQuotes(name)}.`)]),
      columns: frame.columns.with(place, renamed),
      runs: frame.runs,
      source: frame.source,
      isAscii: () => frame.isAscii() && isAscii(name),
    };
  },
};
