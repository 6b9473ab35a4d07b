import type { Plugin } from 'chart.js';
import { mixed } from '../colors';
import { clusterColor } from '../groups';
import type { CurveAxis } from '../tables/curves';
import type { Curves } from '../tables/profiles';
import type { TableResult } from '../tables/result';
import { tabular } from '../wording/format';
import { cutTo } from '../wording/short-names';
import { partOf, USUAL_TERMS } from '../wording/terms';
import { axisAround, baseOptions, bulkOf, insideAxes, linearAxis, type ChartDefinition, type Theme } from './chart';

const GREY = '#9aa1ad';
const [OPACITY, BAND_OPACITY] = ['70', '26'];

/** The least of 1, 2 and 5 times a power of ten that reaches `least`. */
function roundStep(least: number): number | undefined {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least && step > 0);
}

export const curvesCaption = ({ isByShape }: Curves): string =>
  `Each thin line is one member${isByShape ? ', standardised to its own mean and spread' : ''}: in full colour if it is sure, and greyer the less sure it is. The thick line is the members’ mean.`;

/** Chart.js would take seconds over hundreds of datasets. */
const memberLines = (places: number[], lines: { color: string; values: number[] }[]): Plugin => ({
  id: 'members',
  beforeDatasetsDraw(chart) {
    const { scales } = chart;
    const across = places.map((at) => scales.x.getPixelForValue(at));
    insideAxes(chart, { lineWidth: 1 }, (pen) => {
      for (const { color, values } of lines) {
        pen.strokeStyle = color;
        pen.beginPath();
        values.forEach((value, i) => {
          if (!Number.isNaN(value)) pen.lineTo(across[i], scales.y.getPixelForValue(value));
        });
        pen.stroke();
      }
    });
  },
});

function axesOf(result: TableResult, axis: CurveAxis, extent: number[], theme: Theme) {
  const places = axis.points.map(({ at }) => at);
  const names = axis.points.map(({ feature }) => result.columns[feature]);
  const named = {
    stepSize: Math.ceil(names.length / 6),
    callback: (at: string | number) => cutTo(names[Number(at)] ?? '', 10),
  };
  const [min, max] = [places[0], places[places.length - 1]];
  return {
    places,
    names,
    inOrder: (values: ArrayLike<number>): number[] => axis.points.map(({ feature }) => values[feature]),
    scales: () => ({
      x: linearAxis(theme, axis.title, { min, max, ticks: axis.isMeasured ? {} : named }),
      y: axisAround(theme, '', extent, { stepSize: roundStep((extent[1] - extent[0]) / 6) }),
    }),
  };
}

const lineOf = (places: number[], values: number[], borderColor: string) => ({
  data: values.flatMap((y, i) => (Number.isNaN(y) ? [] : { x: places[i], y })),
  showLine: true,
  pointRadius: 0,
  borderWidth: 2.5,
  borderColor,
});

/** A panel for each cluster, all on the same axes. */
export function curveCharts(
  result: TableResult,
  axis: CurveAxis,
  { panels, extent }: Curves,
  theme: Theme,
  { row } = USUAL_TERMS,
): ChartDefinition[] {
  const { places, names, inOrder, scales } = axesOf(result, axis, extent, theme);
  return panels.map(({ members, means, total }, j) => {
    const color = clusterColor(result, j);
    const lines = members.map(({ sure, values }) => ({
      color: `${mixed(color, GREY, Math.max(0, 2 * sure - 1) ** 2)}${OPACITY}`,
      values: inOrder(values),
    }));
    const mean = inOrder(means);
    return {
      title: `${result.names[j]}: ${partOf(members.length, total, row)}`,
      caption: '',
      table: { head: ['Column', 'Members’ mean'], rows: names.map((name, i) => [name, tabular(mean[i])]) },
      config: {
        type: 'scatter',
        data: { datasets: [lineOf(places, total ? mean : [], theme.text)] },
        options: { ...baseOptions(theme), events: [], scales: scales() },
        plugins: [memberLines(places, lines)],
      },
    };
  });
}

const bandFills = (places: number[], bands: { color: string; edges: number[][] }[]): Plugin => ({
  id: 'bands',
  beforeDatasetsDraw(chart) {
    const { x, y } = chart.scales;
    insideAxes(chart, {}, (pen) => {
      for (const { color, edges } of bands) {
        const [lower, upper] = edges.map((edge) =>
          edge.flatMap((value, i) => (Number.isNaN(value) ? [] : [[places[i], value]])),
        );
        pen.fillStyle = color;
        pen.beginPath();
        for (const [at, value] of [...lower, ...upper.reverse()])
          pen.lineTo(x.getPixelForValue(at), y.getPixelForValue(value));
        pen.fill();
      }
    });
  },
});

/** The mean curves of the clusters on one pair of axes, which they fill. `hidden` clusters are left out. */
export function overlayChart(
  result: TableResult,
  axis: CurveAxis,
  { panels, isByShape }: Curves,
  theme: Theme,
  { hasBands = false, hidden = [] as number[] } = {},
): ChartDefinition {
  const shown = panels.flatMap((panel, j) => (panel.total > 0 && !hidden.includes(j) ? { ...panel, j } : []));
  const extent = bulkOf(
    shown.flatMap(({ means, quartiles }) => (hasBands ? [...means, ...quartiles.flat()] : means)),
    Infinity,
  );
  const { places, names, inOrder, scales } = axesOf(result, axis, extent, theme);
  const means = shown.map((panel) => inOrder(panel.means));
  const bands = shown.map(({ quartiles, j }) => ({
    color: `${clusterColor(result, j)}${BAND_OPACITY}`,
    edges: quartiles.map(inOrder),
  }));
  return {
    title: 'The mean curve of each cluster',
    caption: [
      isByShape && 'Each row was first standardised to its own mean and spread.',
      hasBands && 'A band holds the middle half of the members.',
    ]
      .filter(Boolean)
      .join(' '),
    table: {
      head: ['Column', ...shown.map(({ j }) => result.names[j])],
      rows: names.map((name, i) => [name, ...means.map((mean) => tabular(mean[i]))]),
    },
    config: {
      type: 'scatter',
      data: {
        datasets: shown.map(({ j }, k) => ({
          ...lineOf(places, means[k], clusterColor(result, j)),
          label: result.names[j],
        })),
      },
      options: { ...baseOptions(theme), events: [], scales: scales() },
      plugins: hasBands ? [bandFills(places, bands)] : [],
    },
  };
}
