import { InputError, type Fix } from '@core/input-error';

export interface Failure {
  status: 'failed';
  code: string;
  message: string;
  fix?: Fix;
  /** For a fault of our own: the error's type and stack frames, without its message. */
  trace?: string;
}

/** How a call ended. A thrown error would lose all but its message on the way between processes. */
export type Outcome<T> = { status: 'done'; value: T } | { status: 'cancelled' } | Failure;

export const CANCELLED = { status: 'cancelled' } as const;

export const done = <T>(value: T): Outcome<T> => ({ status: 'done', value });

/** Thrown to end a call as cancelled, by the user or by a later call. */
export class Cancellation extends Error {}

export function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${Object.prototype.toString.call(error)}`;
  const lines = (error.stack ?? '').replace(error.message, '').split('\n');
  return [error.name, ...lines.filter((line) => /^ {4}at /.test(line))].join('\n');
}

export function failureOf(error: unknown): Failure {
  if (error instanceof InputError)
    return { status: 'failed', code: error.code, message: error.message, fix: error.fix };
  const cause = error instanceof Error ? error.message : String(error);
  return {
    status: 'failed',
    code: 'unexpected',
    message: `Something went wrong inside Sfumato: ${cause}`,
    trace: traceOf(error),
  };
}

export async function settle<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return done(await work());
  } catch (error) {
    return error instanceof Cancellation ? CANCELLED : failureOf(error);
  }
}

/** The reverse of `settle`. */
export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.status === 'done') return outcome.value;
  throw outcome.status === 'cancelled'
    ? new Cancellation()
    : new InputError(outcome.code, outcome.message, outcome.fix);
}
