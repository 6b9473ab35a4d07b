// The catalogue of notes about a fit. Notes about reading a file live with its reader.
import { range } from '@core/arrays';
import type { Fit } from '@core/fit';
import { CRISP_FUZZINESS, UNEVEN_SPREAD } from '@core/select/search';
import type { Description, Diagnosis } from '@core/measures/describe';
import type { Settings } from '@core/settings';
import { sweepRemarks } from './findings';
import { counted, figure, listed } from './format';
import { SCALE_PHRASES } from './labels';
import { choice, fact, warning, type Note } from '../note';

const numbered = (clusters: number[]): string =>
  `${clusters.length > 1 ? 'Clusters' : 'Cluster'} ${listed(clusters.map((j) => j + 1))}`;

function scaleChoice({ settings: { scale }, reasons: { spreadRatio, firstScale } }: Fit): string {
  const opening = `Columns were ${SCALE_PHRASES[scale]} because`;
  if (scale !== firstScale) return `${opening} that gave clearly tighter groups.`;
  if (spreadRatio > UNEVEN_SPREAD)
    return `${opening} their spreads differ ${figure(Number(spreadRatio.toPrecision(2)))}-fold.`;
  return `${opening} their spreads are alike.`;
}

function fuzzinessChoice({ settings: { fuzziness, distance }, reasons: { usualFuzziness } }: Fit): string {
  if (fuzziness === usualFuzziness) {
    if (fuzziness === 2) return 'Fuzziness is 2, the usual value.';
    if (fuzziness === 1.5 && distance !== 'euclidean') return 'Fuzziness is 1.5, the usual value for this distance.';
    return `Fuzziness is ${fuzziness}, because with columns like these a higher value would pull the centres together.`;
  }
  return fuzziness === CRISP_FUZZINESS
    ? `Fuzziness is ${fuzziness}, because that found groups which the usual ${usualFuzziness} blurs together.`
    : `Fuzziness was lowered to ${fuzziness}, because centres ran together at the usual ${usualFuzziness}.`;
}

/** A sentence for each setting that was left on automatic. */
export function choiceNotes(asked: Settings, fit: Fit): Note[] {
  const { sweep, settings, model } = fit;
  const notes: Note[] = [];
  if (sweep) {
    const tried = `${sweep.rows[0].clusters} to ${sweep.rows[sweep.rows.length - 1].clusters}`;
    const lead = `Of the counts ${tried}, ${sweep.suggested} gave the clearest groups.`;
    notes.push(choice('auto-clusters', [lead, ...sweepRemarks(sweep)].join(' ')));
    if (sweep.fuzziness !== settings.fuzziness) {
      notes.push(
        fact(
          'crisper-fit',
          `The counts were compared at fuzziness ${sweep.fuzziness}. A crisper fit of the chosen count then did better, and is the one shown.`,
        ),
      );
    }
  }
  if (asked.scale === 'auto' && model.centers[0].length > 1) notes.push(choice('auto-scale', scaleChoice(fit)));
  if (asked.fuzziness === 'auto') notes.push(choice('auto-fuzziness', fuzzinessChoice(fit)));
  if (asked.noiseDistance === 'auto' && model.noiseDistance !== null) {
    notes.push(
      choice(
        'auto-noise',
        `Anything further than ${figure(model.noiseDistance)} from every centre (after scaling) counts as an outlier: well beyond the bulk of each cluster.`,
      ),
    );
  }
  return notes;
}

function collapseNote(asked: Settings, { settings, reasons }: Fit, { collapsed, coinciding }: Diagnosis): Note {
  const cause = collapsed
    ? `The fit has collapsed: at fuzziness ${settings.fuzziness} the centres run together and the memberships say almost nothing.`
    : `${numbered(coinciding)} have nearly the same centre, so there are fewer real groups than clusters.`;
  const code = collapsed ? 'collapsed' : 'coinciding-centers';
  if (asked.fuzziness !== 'auto' && settings.fuzziness > CRISP_FUZZINESS) {
    const lower = `${cause} Use a lower fuzziness, such as ${Math.min(reasons.usualFuzziness, CRISP_FUZZINESS)}, or auto.`;
    return warning(code, lower, { label: 'Choose a lower fuzziness', settings: { fuzziness: 'auto' } });
  }
  const clusters = Math.max(1, settings.clusters - Math.ceil(coinciding.length / 2));
  return warning(code, `${cause} Use fewer clusters.`, {
    label: `Use ${counted(clusters, 'cluster')}`,
    settings: { clusters, centers: null },
  });
}

/** What casts doubt on a fit, each with its fix. */
export function warningNotes(asked: Settings, fit: Fit, { sizes }: Description, diagnosis: Diagnosis): Note[] {
  const { clusters, maxIterations, tolerance } = fit.settings;
  const notes: Note[] = [];
  const hasMerged = diagnosis.collapsed || diagnosis.coinciding.length > 0;
  if (hasMerged) notes.push(collapseNote(asked, fit, diagnosis));

  const empty = range(clusters).filter((j) => sizes[j] === 0);
  if (empty.length > 0 && !diagnosis.collapsed) {
    const fewer = Math.max(1, clusters - empty.length);
    const message = `${numbered(empty)} ended up empty: everything belongs more to another.`;
    notes.push(
      warning('empty-cluster', message, {
        label: `Use ${counted(fewer, 'cluster')}`,
        settings: { clusters: fewer, centers: null },
      }),
    );
  }
  if (!fit.converged) {
    const more = Math.min(1_000_000, Math.max(4000, 4 * maxIterations));
    const fix: Note['fix'] =
      tolerance === 0
        ? { label: 'Stop when settled', settings: { tolerance: 'auto', maxIterations: more } }
        : { label: `Allow ${counted(more, 'iteration')}`, settings: { maxIterations: more } };
    notes.push(
      warning(
        'not-converged',
        `The fit stopped at its limit of ${counted(maxIterations, 'iteration')} before it had settled.`,
        fix,
      ),
    );
  }
  if (diagnosis.spentOnOutliers.length > 0) {
    const message = `${numbered(diagnosis.spentOnOutliers)} went to a few far rows. The method for groups among outliers (a noise cluster) sets such rows aside.`;
    notes.push(warning('outliers', message, { label: 'Set outliers aside', settings: { method: 'noise' } }));
  }
  if (!diagnosis.hasStructure && !hasMerged) {
    const fix: Note['fix'] = fit.sweep
      ? { label: 'Treat it as one group', settings: { clusters: 1 } }
      : { label: 'Suggest a count', settings: { clusters: 'auto', centers: null } };
    notes.push(
      warning(
        'no-structure',
        'The rows do not thin out between these clusters, so they are slices of one cloud rather than separate groups.',
        fix,
      ),
    );
  }
  return notes;
}
