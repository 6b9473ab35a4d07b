import type { IMAGE_EXPORTS } from '@shared/images/exports';
import type { ImageResult } from '@shared/images/result';
import { SPACE_LABELS } from '@shared/images/spaces';
import { IMAGE_OPTIONS } from '@shared/settings/image';
import { repeatingArguments, settingRows, settingSentences } from '@shared/settings/setting';
import { count, counted, stemOf } from '@shared/wording/format';
import type { ImageSource } from '../../images/image-source';
import type { Export, Provenance, Publisher } from '../publisher';
import { sheetOf, workbook } from '../workbook';
import { gimpPalette, paletteCsv, paletteRows } from './palette';
import { labelsPng, layerFiles, layerNames, segmentsPng } from './pictures';
import { imageSections } from './sections';

export function imagePublisher(source: ImageSource, result: ImageResult): Publisher {
  const { recipe, rows, space } = result;
  // A project can give its source any name, so only the last part of it is used.
  const stem = stemOf(source.file.name).replace(/^.*[\\/]/s, '');
  const provenance: Provenance = {
    file: source.file,
    result,
    inputArguments: recipe.saved ? [] : repeatingArguments(IMAGE_OPTIONS, recipe),
    inputRows: settingRows(IMAGE_OPTIONS, recipe),
  };
  const exports: Record<keyof typeof IMAGE_EXPORTS, Export> = {
    segments: async (job) => [await segmentsPng(job, source, result)],
    labels: async (job) => [await labelsPng(job, source, result)],
    layers: (job) => ({
      names: layerNames(result, stem),
      series: `layers of ${stem}`,
      files: layerFiles(job, source, result, stem),
    }),
    csv: () => [paletteCsv(result)],
    gpl: () => [gimpPalette(stem, result)],
    xlsx: () => workbook(provenance, [sheetOf('Palette', paletteRows(result))]),
  };
  return {
    provenance,
    exports,
    sections: (job) => imageSections(job, source, result),
    extent: counted(rows.read, 'pixel'),
    coverage:
      rows.used === rows.read
        ? `All ${counted(rows.read, 'pixel')} were clustered.`
        : `${count(rows.used)} of ${counted(rows.read, 'pixel')} were clustered; the rest are transparent.`,
    dataSentences: [
      `The ${count(rows.used)} visible pixels were described in ${SPACE_LABELS[space]}.`,
      ...settingSentences(IMAGE_OPTIONS, recipe),
    ],
  };
}
