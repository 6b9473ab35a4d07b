import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Cancellation } from '@shared/ipc/outcome';
import { writeAtomically } from '@engine/files/delivery';
import { dataPath } from '../../support/data.js';
import { file, fresh, refusal } from '../../support/terminal.js';

function expectUntouched(path) {
  expect(readFileSync(path, 'utf8')).toBe('earlier');
  expect(readdirSync(dirname(path))).toHaveLength(1);
}

function* failingWith(error) {
  yield 'the first half';
  throw error;
}

test.each([
  ['ENOSPC', /the disk is full. Nothing was changed/],
  ['EROFS', /the folder is read-only/],
  ['EACCES', /permission was denied/],
])('%s in the middle of a write leaves the earlier file whole', async (code, cause) => {
  const path = file('earlier');
  await expect(
    writeAtomically(path, failingWith(Object.assign(new Error(), { code, syscall: 'write' }))),
  ).rejects.toThrow(cause);
  expectUntouched(path);
});

test('so does a cancel', async () => {
  const path = file('earlier');
  await expect(writeAtomically(path, failingWith(new Cancellation()))).rejects.toThrow(Cancellation);
  expectUntouched(path);
});

test.skipIf(process.platform === 'win32')('so does a real write that the system cuts short', () => {
  const path = file('earlier');
  const call = [process.execPath, 'out/cli/sfumato.js', 'cluster', dataPath('penguins.csv'), '--out', path];
  const { status, stderr } = spawnSync('bash', ['-c', 'ulimit -f 4; exec "$@"', '-', ...call], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/larger than the disk allows/)]);
  expectUntouched(path);
});

test('a folder that is not there is named as the cause', async () => {
  const message = await refusal(1, 'cluster', dataPath('iris.csv'), '--out', join(fresh('nowhere'), 'out.csv'));
  expect(message).toMatch(/out\.csv could not be written: there is no such file or folder/);
});
