import type { Job } from '@core/job';
import type { Batch } from '@engine/batch/batch';
import type { ImageSource } from '@engine/images/image-source';
import type { ImageResult } from '@shared/images/result';
import { sharesOf } from '@shared/result';
import { percent } from '@shared/wording/format';
import type { Given } from './flags';
import type { Printout } from './subcommand';
import { jsonSummary, textSummary, type Summary } from './summary';

function imageJson(result: ImageResult): object {
  const { palette, columns, settings, space, recipe } = result;
  return {
    ...jsonSummary(result),
    columns: palette[0].levels.length > 1 ? ['red', 'green', 'blue'] : columns,
    settings: { ...settings, colorSpace: space, smooth: recipe.smooth },
    centers: palette.map(({ levels }) => levels),
  };
}

export function imageSummary(_job: Job, _source: ImageSource, result: ImageResult, _given: Given): Promise<Summary> {
  const colors = ['Colour', ...result.names.map((_, j) => result.palette.at(j)?.hex ?? '')];
  return Promise.resolve({ json: imageJson(result), text: textSummary(result, [colors]) });
}

const sharesLine = (result: ImageResult): string =>
  sharesOf(result)
    .map((share, j) => `${result.palette.at(j)?.hex ?? 'outliers'} ${percent(share, 1)}`)
    .join(', ');

export const batchSummary = ({ done, failed }: Batch): Printout => ({
  json: { images: done.map(({ name, result }) => ({ name, ...imageJson(result) })), failed },
  text: done.map(({ name, result }) => `${name}: ${sharesLine(result)}`).join('\n'),
  failures: failed.map(({ name, message }) => `${name}: ${message}`),
});
