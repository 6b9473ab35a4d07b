import type { ChartDataset } from 'chart.js';
import { dot, range } from '@core/arrays';
import { groupColor, mixed, sureness } from '../colors';
import { count, figure } from '../wording/format';
import type { ColorCloud } from '../images/views';
import type { Result } from '../result';
import type { Axis, Plot, PlotAxis } from '../tables/views';
import { axisLabel, baseOptions, centerBadges, axisAround, markerOf, type ChartDefinition, type Theme } from './chart';

export interface RowPoint {
  x: number;
  y: number;
  /** Its place in the plot's arrays. */
  at: number;
}

/** Rows share a dataset for each shade, because Chart.js is slow to style points one by one. */
const SHADES = 5;

export const SCATTER_ROWS = 3000;

/** The columns themselves if there are only one or two, else the principal components. */
export const usualAxes = ({ columns }: Result): [Axis, Axis] =>
  columns.length > 2
    ? [
        { of: 'component', index: 0 },
        { of: 'component', index: 1 },
      ]
    : [
        { of: 'column', index: 0 },
        { of: 'column', index: columns.length - 1 },
      ];

/** Two deviations around a centre. */
function ellipse(x: PlotAxis, y: PlotAxis, j: number): { x: number; y: number }[] {
  if (!x.spans || !y.spans) return [];
  const width = Math.sqrt(dot(x.spans[j], x.spans[j]));
  const lean = dot(x.spans[j], y.spans[j]) / width;
  const height = Math.sqrt(Math.max(0, dot(y.spans[j], y.spans[j]) - lean * lean));
  return range(65).map((step) => {
    const [cos, sin] = [Math.cos((step * Math.PI) / 32), Math.sin((step * Math.PI) / 32)];
    return { x: x.centers[j] + 2 * width * cos, y: y.centers[j] + 2 * (lean * cos + height * sin) };
  });
}

function rowDatasets(
  result: Result,
  plot: Plot,
  x: PlotAxis,
  y: PlotAxis,
  theme: Theme,
  radius: number,
): ChartDataset<'scatter'>[] {
  const clusters = result.model.centers.length;
  const shaded = result.names.map(() => range(SHADES).map((): RowPoint[] => []));
  const unselected: RowPoint[] = [];
  plot.labels.forEach((label, at) => {
    const point = { x: x.values[at], y: y.values[at], at };
    if (Number.isNaN(point.x + point.y)) return;
    const shade = Math.min(SHADES - 1, Math.floor(SHADES * sureness(plot.certainty[at], result.names.length)));
    (plot.selected?.[at] === 0 ? unselected : shaded[label - 1][shade]).push(point);
  });
  const datasets = shaded.flatMap((shades, j) =>
    shades.map((data, shade) => {
      const color = groupColor(j, clusters);
      const strength = 0.12 + (0.88 * shade) / (SHADES - 1);
      return {
        data,
        label: shade === SHADES - 1 ? axisLabel(result.names[j]) : '',
        pointStyle: markerOf(j, clusters),
        // Chart.js draws every marker inside the same circle, so those with corners need a larger one.
        pointRadius: markerOf(j, clusters) === 'circle' ? radius : 1.25 * radius,
        backgroundColor: mixed(color, theme.surface, strength),
        borderColor: mixed(color, theme.surface, 0.55 + 0.45 * strength),
        borderWidth: j < clusters ? 1 : 2,
      };
    }),
  );
  const faint = {
    data: unselected,
    label: '',
    pointRadius: radius * 0.6,
    backgroundColor: mixed(theme.muted, theme.surface, 0.3),
    borderWidth: 0,
  };
  return [...datasets, faint].filter(({ data, label }) => data.length > 0 || label);
}

/** With one column, its values are set against how sure each row is. */
export const shownAxes = (result: Result, plot: Plot, across = 0, up = 1): [PlotAxis, PlotAxis] => [
  plot.axes[across],
  result.columns.length > 1
    ? plot.axes[up]
    : {
        title: 'Highest membership',
        values: Float64Array.from(plot.certainty),
        centers: result.model.centers.map(() => 1),
        spans: null,
      },
];

function scatterCaption(result: Result, plot: Plot, x: PlotAxis, y: PlotAxis): string {
  const undrawn = x.values.filter((value, at) => Number.isNaN(value + y.values[at])).length;
  return [
    'Paler points are less sure. Numbered discs are the centres.',
    result.model.shapes && result.columns.length > 1 ? 'Ellipses lie two deviations out.' : '',
    plot.rows.length < plot.total
      ? `A sample of ${count(plot.rows.length)} of ${count(plot.total)} rows is drawn.`
      : '',
    undrawn ? `${count(undrawn)} lack a value on these axes.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}

export function scatterChart(
  result: Result,
  plot: Plot,
  theme: Theme,
  [x, y] = shownAxes(result, plot),
  isSmall = false,
): ChartDefinition {
  const clusters = result.model.centers.length;
  const centers = range(clusters).map((j) => ({ x: x.centers[j], y: y.centers[j], hex: groupColor(j, clusters) }));
  const ellipses = centers
    .map(({ hex }, j) => ({
      data: ellipse(x, y, j),
      label: '',
      showLine: true,
      pointRadius: 0,
      pointHitRadius: 0,
      borderColor: hex,
      borderWidth: 1.5,
    }))
    .filter(({ data }) => data.length > 0);
  const radius = isSmall ? 1.8 : plot.rows.length > 1000 ? 2.4 : 3.6;
  const axis = ({ title, values, centers: own }: PlotAxis, side: 'x' | 'y') => {
    const outline = ellipses.flatMap(({ data }) => data.map((point) => point[side]));
    return axisAround(theme, isSmall ? '' : title, [...values, ...own, ...outline], !isSmall);
  };
  return {
    title: 'Rows and centres',
    caption: scatterCaption(result, plot, x, y),
    table: {
      head: ['Centre', x.title, y.title],
      rows: centers.map((center, j) => [result.names[j], figure(center.x), figure(center.y)]),
    },
    config: {
      type: 'scatter',
      data: { datasets: [...rowDatasets(result, plot, x, y, theme, radius), ...ellipses] as ChartDataset[] },
      options: {
        ...baseOptions(theme, isSmall ? 0 : result.names.length),
        scales: { x: axis(x, 'x'), y: axis(y, 'y') },
      },
      plugins: isSmall ? [] : [centerBadges(theme, centers)],
    },
  };
}

export function colorChart(result: Result, { titles, points, centers }: ColorCloud, theme: Theme): ChartDefinition {
  const axis = (title: string, side: 'x' | 'y') =>
    axisAround(
      theme,
      title,
      [...points, ...centers].map((point) => point[side]),
    );
  return {
    title: 'Colours and centres',
    caption: 'A sample of the pixels, each in its own colour. Numbered discs are the centres.',
    table: { head: ['Centre', ...titles], rows: centers.map(({ x, y }, j) => [result.names[j], figure(x), figure(y)]) },
    config: {
      type: 'scatter',
      data: {
        datasets: [
          {
            data: points,
            backgroundColor: points.map(({ hex }) => hex),
            borderColor: `${theme.muted}40`,
            borderWidth: 0.5,
            pointRadius: 3,
          },
        ],
      },
      options: { ...baseOptions(theme), events: [], scales: { x: axis(titles[0], 'x'), y: axis(titles[1], 'y') } },
      plugins: [centerBadges(theme, centers)],
    },
  };
}
