// Tables of classes and of objects.
import type { Job } from '@core/job';
import type { Measurement } from '@shared/images/measurement';
import type { Objects } from '../../images/objects';
import type { Cell } from '../../tables/reading/grid';
import { csvLine } from '../csv';

const ROWS_AT_ONCE = 4000;

export const OBJECT_HEADER = [
  'object',
  'class',
  'pixels',
  'area',
  'centroid_x',
  'centroid_y',
  'equivalent_diameter',
  'unit',
  'touches_edge',
];

/** Products of a pixel size carry noise in their last digits. */
export const tidy = (value: number): number => Number(value.toPrecision(10));

export const classRows = ({ classes, pixelSize }: Measurement, objects: number[]): Cell[][] => [
  ['class', 'clusters', 'pixels', 'share', 'share_low', 'share_high', 'area', 'area_unit', 'objects'],
  ...classes.map(({ name, clusters, size, share, range, area }, k) => [
    name,
    clusters.map((j) => j + 1).join(' '),
    size,
    share,
    ...range,
    area === null ? '' : tidy(area),
    pixelSize ? `${pixelSize.unit}^2` : '',
    objects[k],
  ]),
];

/** Lines of CSV, each starting with `lead`. */
export async function* objectLines(
  job: Job,
  objects: Objects,
  { classes, pixelSize }: Measurement,
  lead: Cell[] = [],
): AsyncGenerator<string> {
  const starts = classes.map(({ name }) => csvLine([name]).trimEnd());
  const before = lead.length > 0 ? `${csvLine(lead).trimEnd()},` : '';
  const unit = pixelSize?.unit ?? 'px';
  const short = (value: number): number => Math.round(value * 1e4) / 1e4;
  // Most objects are small, and share their size with many others.
  const bySize = new Map<number, [area: string, diameter: string]>();
  for (let first = 0; first < objects.count; first += ROWS_AT_ONCE) {
    await job.pause();
    job.report({ stage: 'Writing the objects', fraction: first / objects.count });
    let lines = '';
    for (let i = first; i < Math.min(first + ROWS_AT_ONCE, objects.count); i++) {
      const { number, group, pixels, area, x, y, diameter, isAtEdge } = objects.describe(i, pixelSize);
      const sizes = bySize.get(pixels) ?? [String(tidy(area)), String(tidy(diameter))];
      bySize.set(pixels, sizes);
      lines += `${before}${number},${starts[group]},${pixels},${sizes[0]},${short(x)},${short(y)},${sizes[1]},${unit},${isAtEdge ? 'yes' : 'no'}\n`;
    }
    yield lines;
  }
}
