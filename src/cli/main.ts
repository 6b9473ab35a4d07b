import { constants } from 'node:os';
import { ENDING_SIGNALS, exitTidily } from '@engine/files/delivery';
import { Cancellation } from '@shared/ipc/outcome';
import { INTERRUPTED, runProgram } from './program';
import { progressLine } from './progress';

const { stdout, stderr } = process;
const interrupt = new AbortController();
let interruptedStatus = INTERRUPTED;

// The first signal ends the job in good order, and a second at once. Either way no half-written file stays.
for (const signal of ENDING_SIGNALS) {
  process.on(signal, () => {
    interruptedStatus = 128 + constants.signals[signal];
    if (interrupt.signal.aborted) void exitTidily(interruptedStatus);
    interrupt.abort(new Cancellation());
  });
}
// A reader such as head may leave before the end.
stdout.on('error', () => {});

void runProgram(process.argv.slice(2), {
  signal: interrupt.signal,
  out: (text) => stdout.write(text),
  error: (text) => stderr.write(text),
  progress(progress) {
    // A line that wraps could not be cleared.
    if (stderr.isTTY)
      stderr.write(`\r\x1b[K${progress ? progressLine(progress).slice(0, (stderr.columns || 80) - 1) : ''}`);
  },
}).then(async (status) => {
  await Promise.all([stdout, stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))));
  // Ending by itself, Node would first free all its memory piece by piece.
  process.exit(status === INTERRUPTED ? interruptedStatus : status);
});
