import { bestBy } from '../arrays';
import type { Prepared } from '../features/prepare';
import { quietly, type Job } from '../job';
import { comparedRows, indicesOf } from '../measures/describe';
import { rowsForPairs } from '../measures/silhouette';
import type { Validity } from '../measures/validity';
import type { Model } from '../model';
import type { Method, Scale } from '../settings';
import type { Basis, Chooser, SegmentRule } from './choice';

export interface SweepRow {
  clusters: number;
  method: Method;
  objective: number;
  validity: Validity;
  /** What the sweep's basis measures. */
  merit: number;
  /** Its centres coincide, so it is passed over. */
  collapsed: boolean;
}

/** The fits of several counts. Each is the fit that asking for its count gives. */
export interface Sweep {
  basis: Basis;
  segmentRule?: SegmentRule;
  /** Those of the suggested count. */
  scale: Scale;
  fuzziness: number;
  rows: SweepRow[];
  suggested: number;
  /** In a stored sweep, whether merits of clarity hold a bonus for separate groups. */
  hasBonus?: boolean;
  /** Whether the fits were made and scored on a summary of the data. */
  isSampled: boolean;
}

/** A count's silhouette compares at most this many pairs of cells. */
const SILHOUETTE_CELLS = 3e7;

/** The data as the search saw it, with any outliers back in. */
export const summaryAlone = (data: Prepared): Prepared =>
  data.isLarge
    ? {
        ...data,
        points: data.summary,
        skipped: new Uint8Array(data.summary.weights.length),
        skippedRows: 0,
        isLarge: false,
      }
    : data;

/** Each count's model is left in `models`. */
export async function sweepCounts(
  job: Job,
  chooser: Chooser,
  whole: Prepared,
  models: Map<number, Model>,
): Promise<Sweep> {
  const { rated, ...counts } = await chooser.compareCounts(job);
  const data = summaryAlone(whole);
  const compared = comparedRows(data, rowsForPairs(SILHOUETTE_CELLS, data.statistics.length));
  const rows: SweepRow[] = [];
  for (const { clusters, merit, collapsed } of rated) {
    job.report({ stage: 'Comparing the counts', fraction: rows.length / rated.length });
    const choice = await chooser.choose(quietly(job), clusters);
    const { model } = await choice.finish(quietly(job), data);
    models.set(clusters, model);
    const { objective, validity } = (await indicesOf(job, data, model, compared)).totals;
    rows.push({ clusters, method: choice.resolved.method, objective, validity, merit, collapsed });
  }
  const { scale, fuzziness } = (await chooser.choose(quietly(job), counts.suggested)).resolved;
  return { ...counts, scale, fuzziness, rows, isSampled: whole.isLarge };
}

/** Once a count's fit has been measured in full, its row takes those figures: an index should not have two values. */
export const withMeasures = (
  sweep: Sweep,
  clusters: number,
  { objective, validity }: Pick<SweepRow, 'objective' | 'validity'>,
): Sweep => ({
  ...sweep,
  rows: sweep.rows.map((row) => (row.clusters === clusters ? { ...row, objective, validity } : row)),
});

/** The best of the sound counts that were not suggested. */
export function secondCount({ rows, suggested }: Sweep): SweepRow | null {
  const others = rows.filter(({ collapsed, clusters }) => !collapsed && clusters !== suggested);
  return others.length > 0 ? bestBy(others, ({ merit }) => merit) : null;
}
