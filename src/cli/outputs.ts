import { extname, resolve } from 'node:path';
import type { Job } from '@core/job';
import { checkNotInput, writeAtomically } from '@engine/files/disk';
import { projectFile } from '@engine/files/project-file';
import { writeOutput, type Output } from '@engine/outputs/write';
import type { Source } from '@engine/source';
import { listed } from '@shared/wording/format';
import type { Result } from '@shared/result';
import { USUAL_REPORT, workAround } from '@shared/work';
import { UsageError, type Flags } from './options';

type Kind = Output['kind'] | 'project';

export interface Target {
  kind: Kind;
  path: string;
}

const FOR_BOTH: Record<string, Kind> = {
  '.csv': 'csv',
  '.xlsx': 'xlsx',
  '.html': 'html',
  '.json': 'model',
  '.sfumato': 'project',
};
const KINDS: Record<Source['kind'], Partial<Record<string, Kind>>> = {
  table: FOR_BOTH,
  image: { ...FOR_BOTH, '.png': 'segments', '.gpl': 'gpl' },
};

/** Checks every output before any work is done. */
export async function targetsFrom(
  { out = [], labels, layers }: Flags,
  of: Source['kind'],
  inputs: string[],
): Promise<Target[]> {
  const targets = out.map((path): Target => {
    const ending = extname(path).toLowerCase();
    const kind = KINDS[of][ending];
    const hint = ending === '.pdf' ? ' For a PDF, use the desktop app, or print the .html from a browser.' : '';
    if (!kind)
      throw new UsageError(
        `The ending of ${path} does not name an output for ${of === 'table' ? 'a table' : 'an image'}. Use ${listed(Object.keys(KINDS[of]), 9).replace(' and ', ' or ')}.${hint}`,
      );
    return { kind, path };
  });
  if (of === 'table' && (labels ?? layers) !== undefined)
    throw new UsageError('--labels and --layers are for images. For known classes, use --label.');
  if (labels !== undefined) targets.push({ kind: 'labels', path: labels });
  if (layers !== undefined) targets.push({ kind: 'layers', path: layers });
  if (new Set(targets.map(({ path }) => resolve(path))).size < targets.length)
    throw new UsageError('Two outputs have the same name. Give each its own.');
  for (const { path } of targets) await checkNotInput(path, inputs);
  return targets;
}

export async function writeTargets(
  job: Job,
  source: Source,
  result: Result,
  targets: Target[],
  flags: Flags,
  inputs: string[],
): Promise<void> {
  const report = { ...USUAL_REPORT, title: flags.title ?? '', notes: flags.notes ?? '' };
  for (const { kind, path } of targets) {
    if (kind === 'project') await writeAtomically(path, projectFile(job, source.file, workAround(result, report)));
    else await writeOutput(job, source, result, { kind, path, report, inputs });
  }
}
