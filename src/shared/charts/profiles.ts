import type { ScriptableScaleContext } from 'chart.js';
import { range } from '@core/arrays';
import { groupColor } from '../colors';
import { figure, shortened } from '../wording/format';
import type { Result } from '../result';
import type { ColumnProfile, Profiles } from '../tables/views';
import { axisLabel, baseOptions, categoryAxis, linearAxis, markerOf, type ChartDefinition, type Theme } from './chart';

/** Columns by how much of their variance lies between the centres, the most telling first. */
export const tellingColumns = ({ columns }: Profiles): number[] =>
  range(columns.length).sort((a, b) => columns[b].between - columns[a].between);

const MAX_PROFILE_COLUMNS = 24;
const MAX_UPRIGHT_LABELS = 6;

const inLines = (name: string): string[] => axisLabel(name).match(/\S.{0,11}(?= |$)|\S+/g) ?? [];

export function profileChart(result: Result, profiles: Profiles, theme: Theme): ChartDefinition {
  const clusters = result.model.centers.length;
  const shown = tellingColumns(profiles)
    .slice(0, MAX_PROFILE_COLUMNS)
    .sort((a, b) => a - b)
    .map((k) => profiles.columns[k]);
  const cut =
    shown.length < profiles.columns.length
      ? ` These are the ${shown.length} of ${profiles.columns.length} columns on which the centres differ most.`
      : '';
  return {
    title: 'Cluster profiles',
    caption: `How far each centre lies above or below the overall mean.${cut}`,
    table: {
      head: ['Column', ...result.names.slice(0, clusters)],
      rows: shown.map(({ name, standings }) => [name, ...standings.map((z) => z.toFixed(2))]),
    },
    config: {
      type: 'line',
      data: {
        labels: shown.map(({ name }) => (shown.length > MAX_UPRIGHT_LABELS ? shortened(name, 16) : inLines(name))),
        datasets: range(clusters).map((j) => ({
          label: axisLabel(result.names[j]),
          data: shown.map(({ standings }) => standings[j]),
          borderColor: groupColor(j, clusters),
          backgroundColor: groupColor(j, clusters),
          borderWidth: 2,
          pointStyle: markerOf(j, clusters),
          pointRadius: 4.5,
        })),
      },
      options: {
        ...baseOptions(theme, clusters),
        scales: {
          x: { ...categoryAxis(theme), offset: true, ticks: { color: theme.muted, autoSkip: false } },
          y: linearAxis(theme, 'Standard deviations', {
            grid: { color: ({ tick }: ScriptableScaleContext) => (tick.value === 0 ? theme.muted : theme.grid) },
          }),
        },
      },
    },
  };
}

/** A box plot, from floating bars. */
export function distributionChart(result: Result, { name, boxes }: ColumnProfile, theme: Theme): ChartDefinition {
  const colors = boxes.map((_, j) => groupColor(j, result.model.centers.length));
  const bars = (from: number, to: number) =>
    boxes.map((box): [number, number] | null => (box.length ? [box[from], box[to]] : null));
  const common = { grouped: false, minBarLength: 2, borderSkipped: false as const };
  return {
    title: name,
    caption: '',
    table: {
      head: ['Cluster', '5%', '25%', 'Median', '75%', '95%'],
      rows: boxes.map((box, j) => [result.names[j], ...range(5).map((at) => figure(box.at(at) ?? null))]),
    },
    config: {
      type: 'bar',
      data: {
        labels: result.names.map(axisLabel),
        datasets: [
          { ...common, label: 'Median', data: bars(2, 2), backgroundColor: theme.text, barThickness: 18 },
          {
            ...common,
            label: 'Middle half',
            data: bars(1, 3),
            backgroundColor: colors,
            barThickness: 14,
            borderRadius: 2,
          },
          { ...common, label: 'Nine in ten', data: bars(0, 4), backgroundColor: colors, barThickness: 2 },
        ],
      },
      options: {
        ...baseOptions(theme),
        indexAxis: 'y',
        scales: {
          x: linearAxis(theme, '', { beginAtZero: false, ticks: { maxTicksLimit: 6 } }),
          y: { ...categoryAxis(theme), ticks: { color: theme.muted, autoSkip: false } },
        },
      },
    },
  };
}

export const DISTRIBUTION_CAPTION =
  'The box holds the middle half of a cluster’s rows, the line nine in ten, and the bar marks the median.';
