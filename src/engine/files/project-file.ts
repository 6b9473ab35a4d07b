import { createHash } from 'node:crypto';
import type { Job } from '@core/job';
import { VERSION } from '@shared/about';
import { workSchema, type Work } from '@shared/work';
import { z } from '@shared/zod';
import type { Content } from './disk';
import { PROJECT_ENTRY } from './kind';
import { damaged, parseVersioned } from './versioned';
import { unzipWithin, zipped } from './zip';

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

const FORMAT = 'sfumato-project';
const FORMAT_VERSION = 1;
const SOURCE_ENTRY = 'source';
const WORK_ENTRY = 'work.json';
const PIECE_BYTES = 1 << 20;

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  app: z.string(),
  name: z.string(),
  sha256: z.object({ source: z.string(), work: z.string() }),
});

export const checksum = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function* inPieces(job: Job, bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    await job.pause();
    job.report({ stage: 'Saving the project', fraction: at / bytes.length });
    yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

export function projectFile(job: Job, { name, bytes }: SourceFile, work: Work): Content {
  const workBytes = Buffer.from(JSON.stringify(work));
  const manifest = {
    format: FORMAT,
    version: FORMAT_VERSION,
    app: VERSION,
    name,
    sha256: { source: checksum(bytes), work: checksum(workBytes) },
  };
  return zipped({
    [PROJECT_ENTRY]: [JSON.stringify(manifest, null, 2)],
    [WORK_ENTRY]: [workBytes],
    [SOURCE_ENTRY]: inPieces(job, bytes),
  });
}

export function parseProject(project: Uint8Array): SourceFile & { work: Work } {
  const entries = unzipWithin(project, 'projectBytes', (name) =>
    [PROJECT_ENTRY, WORK_ENTRY, SOURCE_ENTRY].includes(name),
  );
  const format = { noun: 'project', format: FORMAT, version: FORMAT_VERSION, schema: manifestSchema };
  const { name, sha256 } = parseVersioned(entries[PROJECT_ENTRY] ?? new Uint8Array(), format);
  const [bytes, workBytes] = [entries[SOURCE_ENTRY], entries[WORK_ENTRY]];
  if (!bytes || checksum(bytes) !== sha256.source) throw damaged('project', 'its data fails the checksum');
  if (!workBytes || checksum(workBytes) !== sha256.work) throw damaged('project', 'its runs fail the checksum');
  const work = parseWork(workBytes);
  if (!work) throw damaged('project', 'its runs cannot be read');
  return { name, bytes, work };
}

function parseWork(bytes: Uint8Array): Work | null {
  try {
    return workSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return null;
  }
}
