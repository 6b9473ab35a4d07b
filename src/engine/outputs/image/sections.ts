import { range } from '@core/arrays';
import type { Job } from '@core/job';
import { LIGHT } from '@shared/charts/chart';
import { colorChart } from '@shared/charts/scatter';
import type { ImageResult } from '@shared/images/result';
import { groupColor } from '@shared/colors';
import { count, percent } from '@shared/wording/format';
import { wholeTile, type Bitmap, type View } from '@shared/images/views';
import { sharesOf } from '@shared/result';
import type { ImageSource } from '../../images/image-source';
import { colorCloud, paintOriginal, paintResult } from '../../images/views';
import { encodePng } from '../../images/vips';
import type { OwnSections } from '../publisher';
import { bar, list, picture, section, sideBySide, swatch, table, type Blocks } from '../report/blocks';
import { chart } from '../report/parts';

const PICTURE_SIDE = 900;

const colorOf = (result: ImageResult, j: number): string =>
  result.palette.at(j)?.hex ?? groupColor(j, result.model.centers.length);

const named = (result: ImageResult, j: number) => swatch(colorOf(result, j), result.names[j]);

function paletteTable(result: ImageResult): Blocks {
  const shares = sharesOf(result);
  const rows = shares.map((share, j) => {
    const color = result.palette.at(j);
    const lab = color?.lab.map((value) => value.toFixed(1)) ?? ['', '', ''];
    return [
      named(result, j),
      color?.hex ?? '',
      ...lab,
      count(result.sizes[j]),
      percent(share, 2),
      bar([{ share, color: colorOf(result, j) }]),
    ];
  });
  return table(['Cluster', 'Hex', 'L', 'a', 'b', 'Pixels', 'Share', ''], rows, { textColumns: [1, 7] });
}

export async function imageSections(job: Job, source: ImageSource, result: ImageResult): Promise<OwnSections> {
  const tile = wholeTile(await source.picture(), PICTURE_SIDE);
  const shown = async ({ rgba, width, height }: Bitmap, title: string, caption: string): Promise<Blocks> =>
    picture(await encodePng(rgba, width, height), title, caption);
  const view = async (name: View['name'], title: string, caption: string): Promise<Blocks> =>
    shown(await paintResult(job, source, result, { name, group: 0 }, tile), title, caption);
  const pair = (first: Blocks, second: Blocks): Blocks => sideBySide([first, second]);
  const shares = sharesOf(result);
  return {
    summary: list(
      range(shares.length)
        .sort((a, b) => shares[b] - shares[a])
        .map((j) => [named(result, j), ` covers ${percent(shares[j], 1)} of the image.`]),
    ),
    clusters: async () =>
      section('Segments and palette', [
        pair(
          await shown(await paintOriginal(job, source, tile), 'Before', 'The image as it was opened.'),
          await view('segments', 'After', 'Each pixel in the colour of its cluster.'),
        ),
        paletteTable(result),
      ]),
    charts: async () => section('Colours', await chart(colorChart(result, await colorCloud(source, result), LIGHT))),
    doubtful: async () =>
      section(
        'Borders and doubt',
        pair(
          await view('outlines', 'Outlines', 'Where one cluster meets another.'),
          await view('uncertainty', 'Uncertainty', 'Dark is sure; bright lies between clusters.'),
        ),
      ),
  };
}
