// What the terminal prints. It holds no time, path or thread count, so equal runs print equal bytes.
import type { Batch } from '@engine/batch/batch';
import { agreementSummary, headline, measureRows, stabilitySummary } from '@shared/wording/findings';
import { count, counted, figure, percent } from '@shared/wording/format';
import { DISTANCE_LABELS, METHOD_NAMES } from '@shared/wording/labels';
import { sharesOf, unitOf, type Result } from '@shared/result';

export function jsonSummary(result: Result): object {
  const { image, recipe, model, knownClass, settings } = result;
  const clusters = model.centers.length;
  return {
    columns: image && image.palette[0].levels.length > 1 ? ['red', 'green', 'blue'] : result.columns,
    rows: result.rows,
    settings: recipe.kind === 'image' ? { ...settings, colorSpace: image?.space, smooth: recipe.smooth } : settings,
    centers: image?.palette.map(({ levels }) => levels) ?? model.centers,
    sizes: result.sizes.slice(0, clusters),
    noiseSize: result.sizes.at(clusters),
    names: result.names,
    objective: result.objective,
    performanceIndex: result.performanceIndex,
    iterations: result.iterations,
    converged: result.converged,
    validity: result.validity,
    knownClass: knownClass ?? undefined,
    sweep: result.sweep ?? undefined,
    stability: result.stability ?? undefined,
    far: result.far ?? undefined,
    notes: result.notes.map(({ code, message }) => ({ code, message })),
  };
}

/** Control characters in users' text could drive the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

function aligned(rows: string[][]): string {
  const widths = rows[0].map((_, k) => rows.reduce((width, row) => Math.max(width, row[k].length), 0));
  return rows
    .map((row) =>
      row
        .map((cell, k) => (k ? cell.padStart(widths[k]) : cell.padEnd(widths[k])))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

const decimals = (value: number | undefined): string =>
  value === undefined ? '' : Math.abs(value) >= 0.1 && Math.abs(value) < 1e12 ? value.toFixed(3) : figure(value);

function clusterTable(result: Result): string {
  const { names, sizes, image, model, stability } = result;
  const centers = image
    ? [['Colour', ...names.map((_, j) => image.palette.at(j)?.hex ?? '')]]
    : result.columns.map((name, k) => [name, ...names.map((_, j) => decimals(model.centers.at(j)?.[k]))]);
  return aligned([
    ['', ...names],
    ['Size', ...sizes.map(count)],
    ['Share', ...sharesOf(result).map((share) => percent(share, 1))],
    ...(stability ? [['Stability', ...names.map((_, j) => stability.jaccard.at(j)?.toFixed(2) ?? '')]] : []),
    ...centers,
  ]);
}

export function textSummary(result: Result): string {
  const { rows, settings, converged, iterations, recipe, notes } = result;
  const ending = recipe.saved
    ? ''
    : ` ${converged ? 'Converged' : 'Not converged'} after ${counted(iterations, 'iteration')}.`;
  const measures = measureRows(result).map(({ name, value }) => [name, figure(value, 5)]);
  return [
    `${headline(result)}\n${count(rows.used)} of ${counted(rows.read, unitOf(result))}, ${METHOD_NAMES[settings.method]}, ${DISTANCE_LABELS[settings.distance]} distance, m = ${settings.fuzziness}.${ending}`,
    clusterTable(result),
    aligned(measures),
    [
      agreementSummary(result),
      stabilitySummary(result),
      ...notes.map(({ kind, message }) => (kind === 'warning' ? `Warning: ${message}` : message)),
    ]
      .filter(Boolean)
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export const jsonBatch = ({ done, failed }: Batch): object => ({
  images: done.map(({ name, result }) => ({ name, ...jsonSummary(result) })),
  failed,
});

export const textBatch = ({ done }: Batch): string =>
  done
    .map(
      ({ name, result }) =>
        `${name}: ${sharesOf(result)
          .map((share, j) => `${result.image?.palette.at(j)?.hex ?? 'outliers'} ${percent(share, 1)}`)
          .join(', ')}`,
    )
    .join('\n');
