// Each open file has a folder with a copy of its data and the latest work. A clean close removes the folder,
// so any that is found at the start was left by a crash.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { workSchema } from '@shared/work';
import { z } from '@shared/zod';

const stateSchema = z.object({
  name: z.string(),
  /** Where the data came from, if that was a file of the user's. */
  sourcePath: z.string().nullable(),
  projectPath: z.string().nullable(),
  isEdited: z.boolean(),
  work: workSchema,
});

export type State = z.infer<typeof stateSchema>;

export interface Leftover {
  folder: string;
  state: State;
}

const root = (): string => join(app.getPath('userData'), 'recovery');

export const newFolder = (): string => join(root(), randomUUID());
export const copyIn = (folder: string): string => join(folder, 'source');
export const stateIn = (folder: string): string => join(folder, 'state.json');

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

function stateFrom(folder: string): State | null {
  try {
    return stateSchema.parse(JSON.parse(readFileSync(stateIn(folder), 'utf8')));
  } catch {
    return null;
  }
}

/** Work that outlived a crash, the newest first. Folders with nothing to offer are removed. */
export function findLeftovers(): Leftover[] {
  const folders = statSync(root(), { throwIfNoEntry: false })
    ? readdirSync(root()).map((name) => join(root(), name))
    : [];
  return folders
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
    .flatMap((folder) => {
      const state = stateFrom(folder);
      if (state && (state.isEdited || !state.projectPath)) return [{ folder, state }];
      removeFolder(folder);
      return [];
    });
}
