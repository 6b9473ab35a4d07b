import { afterEach, expect, test, vi } from 'vitest';
import { createJob } from '@engine/jobs';
import { Cancellation } from '@shared/ipc/outcome';
import { outlookOf } from '@shared/wording/waiting';
import { runProgram } from '../../../src/cli/program';
import { longWaitTeller, progressLine } from '../../../src/cli/progress';
import { blobs, randomCenters, toCsv } from '../../support/data.js';
import { file } from '../../support/terminal.js';

afterEach(() => vi.restoreAllMocks());

/** What is said before the first start of a fit, which is then cancelled. */
async function saidBeforehand(rows, ...flags) {
  const controller = new AbortController();
  let said = '';
  const terminal = {
    signal: controller.signal,
    out() {},
    error: (text) => (said += text),
    progress: (progress) => progress && progress.stage !== 'Reading the table' && controller.abort(new Cancellation()),
  };
  await runProgram(['cluster', file(toCsv(rows)), '--threads', '1', ...flags], terminal);
  return said;
}

test('a fit that may be long says so before it starts, and a quick one says nothing', async () => {
  const { rows } = blobs(randomCenters(4, 300, 10), 1000, 1);
  expect(await saidBeforehand(rows, '-c', '40', '--distance', 'chebyshev')).toMatch(
    /^sfumato: This fit may take \d+ minutes to \d+ hours\. [^\n]+\n$/,
  );
  expect(await saidBeforehand(rows, '-c', '4')).toBe('');
});

test('a long stage is told once, from its pace, and its line counts down', () => {
  const clock = vi.spyOn(performance, 'now');
  const [told, lines] = [[], []];
  const tell = longWaitTeller((sentence) => told.push(sentence));
  const job = createJob(null, undefined, (progress) => {
    tell(progress);
    lines.push(progressLine(progress));
  });
  // Each of 200 images takes three seconds.
  for (const done of [0, 1, 100, 190, 199]) {
    clock.mockReturnValue(3000 * done);
    job.report({ stage: `Image ${done + 1} of 200`, fraction: done / 200 });
  }
  expect(told).toEqual(['Image 2 of 200: about 10 minutes left.']);
  expect(lines).toEqual([
    'Image 1 of 200 (0%)',
    'Image 2 of 200 (1%, about 10 minutes left)',
    'Image 101 of 200 (50%, about 5 minutes left)',
    'Image 191 of 200 (95%, about 30 seconds left)',
    'Image 200 of 200 (>99%)',
  ]);
});

test('a fit that goes on is told how far off its limit is', () => {
  const clock = vi.spyOn(performance, 'now');
  const told = [];
  const job = createJob(
    null,
    undefined,
    longWaitTeller((sentence) => told.push(sentence)),
  );
  // Each of at most 4,000 passes takes a second.
  for (const done of [0, 5, 20, 40]) {
    clock.mockReturnValue(1000 * done);
    job.report({ stage: `Pass ${done + 1}`, fraction: null, ofLimit: done / 4000 });
  }
  expect(told).toEqual(['Pass 21: at most about 65 minutes left.']);
});

test.each([
  [3, 200, 'up to 3 minutes'],
  [40, 1400, '40 seconds to 25 minutes'],
  [7000, 8000, 'about 2 hours'],
  [600, 260_000, '10 minutes to 3 days'],
])('%d to %d seconds are %s', (least, most, words) => {
  expect(outlookOf({ stage: 'Starting', fraction: null, forecast: { least, most } })).toBe(`may take ${words} in all`);
});
