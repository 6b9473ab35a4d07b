// The pieces that report sections are made of.
import { backdrop, CHART_FONT, LIGHT, type ChartDefinition } from '@shared/charts/chart';
import { groupColor } from '@shared/colors';
import type { Result } from '@shared/result';
import { markup, type Fragment, type Markup } from '../markup';

/** Longer tables may run over a page break, between rows. */
const MAX_UNBROKEN_ROWS = 16;

/** Columns whose heading is listed in `textColumns`, and the first, are set left; the rest hold numbers. */
export function table(head: Fragment[], rows: Fragment[][], textColumns: number[] = []): Markup {
  const kind = (k: number): string => (k === 0 || textColumns.includes(k) ? 'text' : 'number');
  return markup`<table class="${rows.length <= MAX_UNBROKEN_ROWS && 'whole'}">
<thead><tr>${head.map((cell, k) => markup`<th scope="col" class="${kind(k)}">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map((cell, k) => markup`<td class="${kind(k)}">${cell}</td>`)}</tr>\n`)}</tbody></table>\n`;
}

export const colorOf = (result: Result, group: number): string =>
  (result.kind === 'image' && result.palette.at(group)?.hex) || groupColor(group, result.model.centers.length);

export const named = (result: Result, group: number): Markup =>
  markup`<span class="chip" style="background:${colorOf(result, group)}"></span>${result.names[group]}`;

export const bar = (parts: { share: number; color: string }[]): Markup =>
  markup`<span class="bar">${parts.map(({ share, color }) => markup`<span style="width:${(100 * share).toFixed(1)}%;background:${color}"></span>`)}</span>`;

export const picture = (png: Uint8Array, title: string, caption: string): Markup =>
  markup`<figure><img alt="${title}" src="data:image/png;base64,${Buffer.from(png).toString('base64')}"><figcaption><b>${title}${caption && '.'}</b> ${caption}</figcaption></figure>\n`;

/** Draws one of the screen's charts at twice its size, for print. */
export async function chart({ title, caption, config }: ChartDefinition, width = 760, height = 340): Promise<Markup> {
  const [{ createCanvas }, { Chart }] = await Promise.all([import('@napi-rs/canvas'), import('chart.js/auto')]);
  Chart.defaults.font.family = CHART_FONT;
  const canvas = createCanvas(width, height);
  const drawn = new Chart(canvas, {
    ...config,
    options: { ...config.options, responsive: false, devicePixelRatio: 2 },
    plugins: [backdrop(LIGHT), ...(config.plugins ?? [])],
  });
  const png = canvas.toBuffer('image/png');
  drawn.destroy();
  return picture(png, title, caption);
}

export const section = (title: string, body: Fragment): Markup =>
  markup`<section><h2>${title}</h2>\n${body}</section>\n`;

export const list = (items: Fragment[]): Markup => markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>\n`;
