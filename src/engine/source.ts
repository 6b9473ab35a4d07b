import { basename } from 'node:path';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import type { Work } from '@shared/work';
import { readWithin } from './files/disk';
import { kindOf } from './files/kind';
import { parseProject, type SourceFile } from './files/project-file';
import { ImageSource } from './images/image-source';
import { TableSource } from './tables/table-source';

export type Source = TableSource | ImageSource;

export function sourceOf(job: Job, file: SourceFile): Source {
  const kind = kindOf(file.bytes);
  if (kind === 'project') throw new InputError('damaged', 'This project holds another project in place of its data.');
  return kind === 'image' ? new ImageSource(job, file) : new TableSource(job, file, kind === 'workbook');
}

/** A table, an image, or a project with the work that it holds. */
export async function openSource(
  job: Job,
  path: string,
  name = basename(path),
): Promise<{ source: Source; work: Work | null }> {
  const bytes = await readWithin(path, 'fileBytes');
  const { work, ...file } = kindOf(bytes) === 'project' ? parseProject(bytes) : { name, bytes, work: null };
  return { source: sourceOf(job, file), work };
}

export function imageOnly(source: Source): ImageSource {
  if (source.kind !== 'image') throw new InputError('wrong-kind', 'This needs an image, and the file is a table.');
  return source;
}

export function tableOnly(source: Source): TableSource {
  if (source.kind !== 'table') throw new InputError('wrong-kind', 'This needs a table, and the file is an image.');
  return source;
}
