// Blocks that are made from a result.
import { range } from '@core/arrays';
import { clusterCount } from '@core/groups/groups';
import { backdrop, LIGHT, type ChartDefinition } from '@shared/charts/chart';
import { clusterColor } from '@shared/groups';
import type { Result } from '@shared/result';
import { isolated } from '@shared/wording/format';
import { paragraph, picture, swatch, together, type Blocks, type PictureBlock, type Span } from './blocks';
import { latinFile, TYPEFACE } from './typeface';

/** In pixels: the width of a chart that fills the page, and of one of a pair. */
export const [FULL_WIDTH, HALF_WIDTH] = [760, 372];
const MAX_KEY_ENTRIES = 16;

export const named = (result: Result, group: number): Span =>
  swatch(clusterColor(result, group), isolated(result.names[group]));

/** A chart with its title, its caption and the titles of its axes in the report's own terms. */
export function saidChart(definition: ChartDefinition, say: (sentence: string) => string): ChartDefinition {
  for (const scale of Object.values(definition.config.options?.scales ?? {}))
    if (scale && 'title' in scale && typeof scale.title?.text === 'string') scale.title.text = say(scale.title.text);
  return { ...definition, title: say(definition.title), caption: say(definition.caption) };
}

/** A chart of all the groups, with its legend set as text, where a long name stays whole. */
export async function keyedChart(result: Result, definition: ChartDefinition, height: number): Promise<Blocks> {
  const { config } = definition;
  const options = { ...config.options, plugins: { ...config.options?.plugins, legend: { display: false } } };
  const drawn = await chart({ ...definition, caption: '', config: { ...config, options } }, FULL_WIDTH, height);
  const key = range(clusterCount(result.model)).map((j) => [named(result, j), '\u2002 ']);
  return together([
    drawn,
    key.length <= MAX_KEY_ENTRIES && paragraph(key, 'key'),
    paragraph(definition.caption, 'muted'),
  ]);
}

/** Draws one of the screen's charts at twice its size, for print. */
export async function chart(
  { title, caption, config }: ChartDefinition,
  width = FULL_WIDTH,
  height = 300,
): Promise<PictureBlock> {
  const [{ createCanvas, GlobalFonts }, { Chart }] = await Promise.all([
    import('@napi-rs/canvas'),
    import('@shared/charts/library'),
  ]);
  if (!GlobalFonts.has(TYPEFACE)) GlobalFonts.register(latinFile(), TYPEFACE);
  const canvas = createCanvas(width, Math.round(height));
  const drawn = new Chart(canvas, {
    ...config,
    options: { ...config.options, responsive: false, devicePixelRatio: 2 },
    plugins: [backdrop(LIGHT), ...(config.plugins ?? [])],
  });
  const png = await canvas.encode('png');
  drawn.destroy();
  return picture(png, title, caption);
}
