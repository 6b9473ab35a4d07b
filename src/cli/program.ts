import { Command, CommanderError } from 'commander';
import type { Job, Progress } from '@core/job';
import { createJob, createMachine } from '@engine/jobs';
import { VERSION } from '@shared/about';
import { Cancellation, failureOf } from '@shared/ipc/outcome';
import { cluster, predict, segment, type Printout } from './commands';
import {
  colorOptions,
  featureOptions,
  fitOptions,
  maskOptions,
  outputOptions,
  readingOptions,
  UsageError,
  withOptions,
  type Flags,
} from './options';
import { printable } from './summary';

export interface Terminal {
  out(text: string): void;
  error(text: string): void;
  /** Null clears the line. */
  progress(progress: Progress | null): void;
  signal?: AbortSignal;
}

const [RESULT, BAD_INPUT, BAD_CALL, INTERRUPTED] = [0, 1, 2, 130];
const MAX_THREADS = 256;

/** The flag that mends a fault, where the message names only the setting. */
const FLAG_HINTS: Partial<Record<string, string>> = {
  'unclear-decimal': ' Use --decimal point or --decimal comma.',
  'no-features': ' Use --columns.',
};

function threadsFrom({ threads }: Flags): number | undefined {
  if (
    threads === undefined ||
    (typeof threads === 'number' && Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS)
  )
    return threads;
  throw new UsageError(`--threads must be a whole number from 1 to ${MAX_THREADS}.`);
}

/** Runs one call, and returns its exit status. */
export async function runProgram(args: string[], terminal: Terminal): Promise<number> {
  let status = RESULT;
  const complain = (message: string): void => terminal.error(`sfumato: ${printable(message)}\n`);
  const perform = async (flags: Flags, work: (job: Job) => Promise<Printout>): Promise<void> => {
    const job = createJob(createMachine(threadsFrom(flags)), terminal.signal, (progress) =>
      terminal.progress(progress),
    );
    const { json, text, failures } = await work(job).finally(() => terminal.progress(null));
    terminal.out(`${flags.json ? JSON.stringify(json, null, 2) : printable(text)}\n`);
    failures.forEach(complain);
    if (failures.length > 0) status = BAD_INPUT;
  };

  const program = new Command('sfumato')
    .description('Fuzzy c-means clustering of tables and images.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: (text) => terminal.out(text), writeErr: (text) => terminal.error(text) });
  withOptions(program.command('cluster <table>'), fitOptions(2), featureOptions(), readingOptions(), outputOptions())
    .description('cluster the rows of a CSV, text or .xlsx table')
    .action((path: string, flags: Flags) => perform(flags, (job) => cluster(job, path, flags)));
  withOptions(program.command('segment <images...>'), fitOptions(5), colorOptions(), maskOptions(), outputOptions())
    .description('cluster the colours of images, or of a folder of them')
    .action((paths: string[], flags: Flags) => perform(flags, (job) => segment(job, paths, flags)));
  withOptions(program.command('predict <model> <table-or-image>'), readingOptions(), maskOptions(), outputOptions())
    .description('apply a saved model to new data')
    .action((model: string, path: string, flags: Flags) => perform(flags, (job) => predict(job, model, path, flags)));

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? RESULT : BAD_CALL;
    if (error instanceof Cancellation) return INTERRUPTED;
    const { code, message } = failureOf(error);
    complain(error instanceof UsageError ? error.message : message + (FLAG_HINTS[code] ?? ''));
    return error instanceof UsageError || code === 'replaces-input' ? BAD_CALL : BAD_INPUT;
  }
}
