import { join } from 'node:path';
import type { Job } from '@core/job';
import type { ExportKind } from '@shared/ipc/contract';
import { stemOf } from '@shared/wording/format';
import type { Result } from '@shared/result';
import type { ReportOptions } from '@shared/work';
import { checkNotInput, makeFolder, writeAtomically, type Content } from '../files/disk';
import { modelFile } from '../files/model-file';
import { imageOnly, type Source } from '../source';
import { labelsPng, layerFiles, segmentsPng } from './image/pictures';
import { gimpPalette, paletteCsv } from './image/palette';
import { reportHtml } from './report/report';
import { membershipsCsv } from './table/memberships-csv';
import { workbook } from './workbook';

export interface Output {
  /** A PDF needs a window to print it. */
  kind: Exclude<ExportKind, 'pdf'>;
  /** For layers, a folder. */
  path: string;
  report: ReportOptions;
  /** Files that must not be replaced. */
  inputs: string[];
}

async function contentOf(
  job: Job,
  source: Source,
  result: Result,
  kind: Exclude<Output['kind'], 'layers'>,
  report: ReportOptions,
): Promise<Content> {
  switch (kind) {
    case 'csv':
      return source.kind === 'table' ? membershipsCsv(job, await source.analyse(result)) : [paletteCsv(result)];
    case 'xlsx':
      return workbook(job, source, result);
    case 'html':
      return [await reportHtml(job, source, result, report)];
    case 'model':
      return [modelFile(result)];
    case 'segments':
      return [await segmentsPng(job, imageOnly(source), result)];
    case 'labels':
      return [await labelsPng(job, imageOnly(source), result)];
    case 'gpl':
      return [gimpPalette(stemOf(imageOnly(source).file.name), result)];
  }
}

export async function writeOutput(
  job: Job,
  source: Source,
  result: Result,
  { kind, path, report, inputs }: Output,
): Promise<void> {
  const write = async (target: string, content: Content): Promise<void> => {
    await checkNotInput(target, inputs);
    await job.pause();
    await writeAtomically(target, content);
  };
  if (kind !== 'layers') return write(path, await contentOf(job, source, result, kind, report));
  await makeFolder(path);
  // A project can give its source any name, so only the last part of it is used.
  const stem = stemOf(source.file.name).replace(/^.*[\\/]/s, '');
  for await (const [name, png] of layerFiles(job, imageOnly(source), result, stem))
    await write(join(path, name), [png]);
}
