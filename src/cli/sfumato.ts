#!/usr/bin/env node
import { percent } from '@shared/wording/format';
import { Cancellation } from '@shared/ipc/outcome';
import { runProgram } from './program';

const { stdout, stderr } = process;
const interrupt = new AbortController();
// The first Ctrl+C ends the job in good order, which removes any half-written file. A second ends the process.
process.once('SIGINT', () => interrupt.abort(new Cancellation()));
// A reader such as head may leave before the end.
stdout.on('error', () => {});

process.exitCode = await runProgram(process.argv.slice(2), {
  signal: interrupt.signal,
  out: (text) => stdout.write(text),
  error: (text) => stderr.write(text),
  progress(progress) {
    const share = progress && progress.fraction !== null ? ` (${percent(progress.fraction)})` : '';
    if (stderr.isTTY) stderr.write(`\r\x1b[K${progress?.stage ?? ''}${share}`);
  },
});
