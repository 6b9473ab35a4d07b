// Charts are defined once, for the screen and for reports.
import type { ChartConfiguration, ChartOptions, Plugin, ScaleOptions } from 'chart.js';
import { inkOn } from '../colors';
import { figure, shortened } from '../wording/format';

export interface Theme {
  text: string;
  muted: string;
  grid: string;
  surface: string;
}

export const LIGHT: Theme = { text: '#1d2430', muted: '#586174', grid: '#e6e8ee', surface: '#ffffff' };
export const DARK: Theme = { text: '#e7eaf0', muted: '#a3abbb', grid: '#323845', surface: '#20242d' };

export const CHART_FONT = 'system-ui, "Segoe UI", "Helvetica Neue", "DejaVu Sans", Arial, sans-serif';

export interface TextTable {
  head: string[];
  rows: string[][];
}

export interface ChartDefinition {
  title: string;
  /** How to read it. */
  caption: string;
  config: ChartConfiguration;
  /** The same facts, for those who cannot see the chart. */
  table: TextTable;
}

const MARKERS = ['circle', 'triangle', 'rect', 'rectRot', 'rectRounded'] as const;

/** A second cue beside colour. */
export const markerOf = (group: number, clusters: number) =>
  group >= clusters ? 'crossRot' : MARKERS[group % MARKERS.length];

export const axisLabel = (text: string): string => shortened(text, 28);

export function linearAxis(
  theme: Theme,
  title: string,
  extra: ScaleOptions<'linear'> = {},
): ScaleOptions<'linear'> & { type: 'linear' } {
  return {
    type: 'linear',
    title: { display: title !== '', text: shortened(title, 60), color: theme.muted },
    grid: { color: theme.grid },
    border: { color: theme.grid },
    ...extra,
    ticks: {
      color: theme.muted,
      maxRotation: 0,
      maxTicksLimit: 9,
      includeBounds: false,
      callback: (value) => figure(Number(value), 7),
      ...extra.ticks,
    },
  };
}

/** An axis that holds the values with a little room, whatever round numbers its ticks fall on. */
export function axisAround(theme: Theme, title: string, values: Iterable<number>, hasTicks = true) {
  let [min, max] = [Infinity, -Infinity];
  for (const value of values) if (!Number.isNaN(value)) [min, max] = [Math.min(min, value), Math.max(max, value)];
  const room = 0.04 * (max - min || Math.abs(max) || 1);
  return linearAxis(theme, title, { min: min - room, max: max + room, ticks: { display: hasTicks } });
}

export const categoryAxis = (theme: Theme): ScaleOptions<'category'> & { type: 'category' } => ({
  type: 'category',
  grid: { display: false },
  border: { color: theme.grid },
  ticks: { color: theme.muted },
});

const MAX_LEGEND_ENTRIES = 16;

/** Datasets without a label stay out of the legend. */
export function baseOptions(theme: Theme, legendEntries = 0): ChartOptions {
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: 'en-US',
    plugins: {
      legend: {
        display: legendEntries > 1 && legendEntries <= MAX_LEGEND_ENTRIES,
        position: 'bottom',
        onClick: () => {},
        labels: {
          color: theme.text,
          usePointStyle: true,
          boxHeight: 7,
          padding: 14,
          filter: ({ text }) => Boolean(text),
        },
      },
    },
  };
}

/** The part of a canvas context that is used here. Node and the DOM each have their own type for the whole. */
interface Pen {
  fillStyle: string;
  strokeStyle: string;
  lineWidth: number;
  font: string;
  textAlign: string;
  textBaseline: string;
  save(): void;
  restore(): void;
  beginPath(): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  fill(): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
  fillRect(x: number, y: number, width: number, height: number): void;
}

/** A saved chart should not be transparent. */
export const backdrop = (theme: Theme): Plugin => ({
  id: 'backdrop',
  beforeDraw({ ctx, width, height }) {
    const pen = ctx as unknown as Pen;
    pen.fillStyle = theme.surface;
    pen.fillRect(0, 0, width, height);
  },
});

/** Draws each centre as a disc with its cluster's number. */
export const centerBadges = (theme: Theme, centers: { x: number; y: number; hex: string }[]): Plugin => ({
  id: 'centers',
  afterDatasetsDraw({ ctx, scales, chartArea }) {
    const pen = ctx as unknown as Pen;
    pen.save();
    Object.assign(pen, {
      font: `bold 11px ${CHART_FONT}`,
      textAlign: 'center',
      textBaseline: 'middle',
      lineWidth: 1.5,
      strokeStyle: theme.text,
    });
    centers.forEach((center, j) => {
      const [x, y] = [scales.x.getPixelForValue(center.x), scales.y.getPixelForValue(center.y)];
      if (x < chartArea.left || x > chartArea.right || y < chartArea.top || y > chartArea.bottom) return;
      pen.beginPath();
      pen.arc(x, y, 10, 0, 2 * Math.PI);
      pen.fillStyle = center.hex;
      pen.fill();
      pen.stroke();
      pen.fillStyle = inkOn(center.hex);
      pen.fillText(String(j + 1), x, y + 0.5);
    });
    pen.restore();
  },
});
