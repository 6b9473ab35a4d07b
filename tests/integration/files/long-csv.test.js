// A long table's rows are written in batches, some by copying their text and some on other threads.
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { afterEach, expect, test, vi } from 'vitest';
import { inOrder } from '@engine/threads/in-order';
import { generator, times } from '../../support/data.js';
import { readCsv } from '../../support/readers.js';
import { file, output } from '../../support/terminal.js';

afterEach(() => vi.restoreAllMocks());

const FIT = ['-m', 2, '--scale', 'none', '--start', '0,0;9,9', '--columns', 'x,y'];

function numberRows(count) {
  const { normal } = generator(4);
  return times(count, (row) => times(2, () => (9 * (row % 2) + normal()).toFixed(4)));
}

const written = async (path, ...flags) =>
  readFileSync(await output('out.csv', 'cluster', path, ...FIT, ...flags), 'utf8');

const ROWS = numberRows(20_000);
const lines = (end, cell = String) => ROWS.map((row) => row.map(cell).join() + end).join('');

test.each([
  ['CRLF', `x,y\r\n${lines('\r\n')}`],
  ['quoted numbers', `"x","y"\n${lines('\n', (cell) => `"${cell}"`)}`],
  ['empty last cells', `x,y,\n${lines(',\n')}`],
  ['blank lines', `x,y\n${lines('\n\n')}`],
  ['tabs, a title and a note', `Our plots\n\nx\ty\n${lines('\n').replaceAll(',', '\t')}\nSource: the field book\n`],
])('a file with %s gives the bytes of a clean one', async (_, text) => {
  expect((await written(file(text))) === (await written(file(`x,y\n${lines('\n')}`)))).toBe(true);
});

test("each line has its row's cells, and the memberships of the formula", async () => {
  const path = file(`x,y\n${lines('\n')}`);
  const { centers } = JSON.parse(readFileSync(await output('model.json', 'cluster', path, ...FIT))).model;
  const rows = readCsv(await written(path));
  expect(rows.map(({ x, y }) => `${x},${y}\n`).join('') === lines('\n')).toBe(true);
  const errors = rows.flatMap((row) => {
    const [first, second] = centers.map(([x, y]) => (row.x - x) ** 2 + (row.y - y) ** 2);
    const u = second / (first + second);
    const wanted = { membership_1: u, membership_2: 1 - u, sure: Math.max(u, 1 - u), margin: Math.abs(2 * u - 1) };
    return Object.entries({ ...wanted, cluster: u > 0.5 ? 1 : 2, runner_up: u > 0.5 ? 2 : 1 }).map(([name, value]) =>
      Math.abs(row[name] - value),
    );
  });
  expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-12);
});

test('text is quoted and guarded alike on one thread and on three', async () => {
  const remarks = ['plain', '=1+1', 'a, b', 'café '.repeat(40)];
  const path = file(
    `x,y,remark\n${numberRows(130_000)
      .map((row, i) => `${row},"${remarks[i % 4]}"\n`)
      .join('')}`,
  );
  // A helper takes tasks from the moment it is made, so that this does not depend on how soon it starts.
  const { on } = Worker.prototype;
  vi.spyOn(Worker.prototype, 'on').mockImplementation(function (event, listener) {
    if (event === 'online') listener();
    return on.call(this, event, listener);
  });
  const posted = vi.spyOn(Worker.prototype, 'postMessage');
  const shared = await written(path, '--threads', 3);
  expect(posted.mock.calls.some(([{ value }]) => value?.planes)).toBe(true);
  expect(shared === (await written(path))).toBe(true);
  const late = readCsv(shared).slice(100_000, 100_004);
  expect(late.map(({ remark }) => remark)).toEqual(remarks.with(1, "'=1+1"));
});

test('the tasks of a helper that fails are done without it', async () => {
  const emit = vi.spyOn(Worker.prototype, 'emit');
  const hasFailed = () => emit.mock.calls.some(([event]) => event === 'error');
  const script = "require('node:worker_threads').parentPort.on('message', () => { throw new Error('Broken'); })";
  let count = 0;
  const tasks = { next: () => ({ done: hasFailed(), value: hasFailed() ? undefined : count++ }) };
  const answers = [];
  for await (const answer of inOrder({ run: (task) => 2 * task, script }, tasks, 2)) answers.push(answer);
  expect(answers).toEqual(times(count, (task) => 2 * task));
});
