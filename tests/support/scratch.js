// One temporary folder for a whole run of Vitest.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'sfumato-'));
  project.provide('scratch', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
