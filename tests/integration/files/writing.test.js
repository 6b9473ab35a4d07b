import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Cancellation } from '@shared/ipc/outcome';
import { deliver, writeAtomically } from '@engine/files/delivery';
import { blobs, dataPath, randomCenters, toCsv } from '../../support/data.js';
import { bands, contentsOf, filled } from '../../support/folders.js';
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

test('when one output fails, no other lands', async () => {
  const [kept, masks] = [file('earlier', 'keep.csv'), join(fresh('new'), 'masks')];
  const outputs = ['--out', kept, '--layers', masks, '--out', join(fresh('absent'), 'report.html')];
  expect(await refusal(1, 'segment', file(bands(), 'a.png'), '-c', 2, ...outputs)).toMatch(/Nothing was changed/);
  expectUntouched(kept);
  expect(existsSync(dirname(masks))).toBe(false);
});

test('when the last file cannot take its place, the others are put back', async () => {
  const folder = filled(fresh('out'), { replaced: 'earlier', removed: 'earlier' });
  const before = contentsOf(folder);
  const blocked = fresh('blocked');
  const delivering = deliver([], async (delivery) => {
    await delivery.add(join(folder, 'replaced'), ['new']);
    await delivery.add(join(folder, 'added'), ['new']);
    await delivery.remove(join(folder, 'removed'));
    await delivery.add(blocked, ['new']);
    mkdirSync(blocked);
  });
  await expect(delivering).rejects.toThrow(/blocked could not be written.*Nothing was changed/);
  expect(contentsOf(folder)).toEqual(before);
});

test.skipIf(process.platform === 'win32').each([
  [['SIGTERM'], 143],
  [['SIGHUP'], 129],
  [['SIGINT', 'SIGTERM'], 143],
])('%j in the middle of a write leaves the earlier file, and no other', async (signals, status) => {
  const [table, path] = [file(toCsv(blobs(randomCenters(2, 4, 5), 30_000, 1).rows)), file('earlier', 'out.xlsx')];
  const watcher = watch(dirname(path));
  const child = spawn(process.execPath, ['out/cli/sfumato.js', 'cluster', table, '-m', '2', '--out', path]);
  await once(watcher, 'change');
  watcher.close();
  for (const signal of signals) child.kill(signal);
  const [code] = await once(child, 'exit');
  // Two signals that arrive together are handled in either order.
  expect(signals.length > 1 ? [130, status] : [status]).toContain(code);
  expectUntouched(path);
});
