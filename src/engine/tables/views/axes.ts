import { addScaled, dot, gather, range, rowsOf, sum } from '@core/arrays';
import { centred, leadingComponents } from '@core/data/components';
import { toWorking } from '@core/data/scaling';
import { InputError } from '@core/input-error';
import { percent } from '@shared/wording/format';
import type { Axis, PlotAxis } from '@shared/tables/views';
import { remember } from '../../remember';
import type { Analysis } from '../analysis';

const COMPONENTS = 3;

/** Principal components of the scaled columns, from the sample. */
const componentsOf = remember(
  2,
  ({ result }: Analysis) => result.id,
  ({ data, result: { model } }) => {
    const { columns, weights } = data.sample;
    const total = sum(weights);
    const shares = weights.map((weight) => weight / total);
    const working = columns.map((column, k) =>
      centred(
        column.map((value) => toWorking(model.scaling, value, k)),
        weights,
      ),
    );
    const variance = sum(
      working.map((column) =>
        dot(
          column.map((value) => value * value),
          shares,
        ),
      ),
    );
    const components = leadingComponents(working, shares, Math.min(COMPONENTS, columns.length), 1e-10);
    return Promise.resolve(
      components.map(({ direction, variance: along }) => ({ direction, explained: along / variance || 0 })),
    );
  },
);

/** Every axis is a weighted sum of the columns, which lets one routine project rows, centres and shapes. */
async function loadingsOf(analysis: Analysis, { of, index }: Axis): Promise<{ title: string; loadings: number[] }> {
  const { columns, model } = analysis.result;
  if (of === 'column' && index < columns.length)
    return { title: columns[index], loadings: columns.map((_, k) => Number(k === index)) };
  const component = of === 'component' ? (await componentsOf(analysis)).at(index) : undefined;
  if (!component) throw new InputError('no-axis', 'This result has no such axis.');
  return {
    title: `Component ${index + 1} (${percent(component.explained)} of variance)`,
    loadings: Array.from(component.direction, (loading, k) => loading / model.scaling.spreads[k]),
  };
}

/** The given rows, or all, along an axis. On a component, a missing value counts as its column's mean. */
export async function project(analysis: Analysis, axis: Axis, rows: Uint32Array | null): Promise<PlotAxis> {
  const { data, result } = analysis;
  const { centers, shapes, scaling } = result.model;
  const { title, loadings } = await loadingsOf(analysis, axis);
  const column = (k: number): Float64Array => (rows ? gather(data.points.columns[k], rows) : data.points.columns[k]);
  const spans = shapes?.map((shape) => {
    const span = new Float64Array(loadings.length);
    rowsOf(Float64Array.from(shape), loadings.length).forEach((line, k) =>
      addScaled(span, loadings[k] * scaling.spreads[k] * scaling.unit, line),
    );
    return [...span];
  });
  if (axis.of === 'column')
    return {
      title,
      values: column(axis.index),
      centers: centers.map((center) => center[axis.index]),
      spans: spans ?? null,
    };

  const means = data.statistics.map(({ mean }) => mean);
  const values = new Float64Array(rows?.length ?? result.rows.read);
  for (const k of range(loadings.length))
    column(k).forEach((value, i) => (values[i] += loadings[k] * (value - means[k]) || 0));
  return {
    title,
    values,
    centers: centers.map((center) =>
      dot(
        center.map((value, k) => value - means[k]),
        loadings,
      ),
    ),
    spans: spans ?? null,
  };
}
