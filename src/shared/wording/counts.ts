// The choice of count in plain words.
import { bestBy } from '@core/arrays';
import { HIGHER_IS_BETTER } from '@core/measures/validity';
import type { Sweep, SweepRow } from '@core/select/sweep';
import { counted, percent } from './format';
import type { Criterion } from './labels';

export const rating = (row: SweepRow, by: Criterion): number | null => (by === 'merit' ? row.merit : row.validity[by]);

/** The rows that are worth showing. */
export const soundRows = ({ rows, suggested }: Sweep): SweepRow[] =>
  rows.filter(({ collapsed, clusters }) => !collapsed || clusters === suggested);

/** The count that a criterion likes best. */
export function favouriteCount({ rows }: Sweep, by: Criterion): number | null {
  const scored = rows.filter((row) => !row.collapsed && rating(row, by) !== null);
  const sign = by === 'merit' || HIGHER_IS_BETTER[by] ? 1 : -1;
  return scored.length ? bestBy(scored, (row) => sign * (rating(row, by) ?? 0)).clusters : null;
}

function closeness(first: number, second: number): string {
  const gap = (first - second) / Math.abs(first);
  const scores = [first, second].map((value) => value.toFixed(first - second < 0.01 ? 3 : 2).replace('-', '−'));
  return `${gap < 0.03 ? 'a near tie' : gap < 0.15 ? 'close behind' : 'well behind'} (${scores[1]} against ${scores[0]})`;
}

function segmentsSentence(chosen: SweepRow, others: SweepRow[]): string {
  const opening = `No count stands out in one continuous range, so ${counted(chosen.clusters, 'segment')} are suggested`;
  const best = bestBy([chosen, ...others], ({ merit }) => merit);
  if (!(chosen.merit > 0)) return `${opening} as the simplest useful split. Take more if they serve you better.`;
  return best === chosen
    ? `${opening}: they have the highest score.`
    : `${opening}: they reach ${percent(chosen.merit / best.merit)} of the highest score, which ${best.clusters} segments have.`;
}

/** What won, what came second, and how close it was. */
export function countSentence(sweep: Sweep): string {
  const rows = soundRows(sweep);
  const chosen = rows.find(({ clusters }) => clusters === sweep.suggested) ?? sweep.rows[0];
  const others = rows.filter((row) => row !== chosen);
  const clusters = counted(chosen.clusters, 'cluster');
  if (others.length === 0) return `The only count that suits these rows is ${chosen.clusters}.`;
  if (sweep.basis === 'segments') return segmentsSentence(chosen, others);
  const second = bestBy(others, ({ merit }) => merit);
  if (second.merit > chosen.merit) return `${clusters} scored best among the counts that the rows can support.`;
  const isAtEnd = chosen === sweep.rows.at(-1) && sweep.basis === 'clarity';
  const remark = isAtEnd ? ' That is the end of the range, so more clusters may be better still.' : '';
  return `${clusters} scored best, and ${second.clusters} came second, ${closeness(chosen.merit, second.merit)}.${remark}`;
}
