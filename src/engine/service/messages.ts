// What main and the utility process say to each other.
import type { Job, Progress } from '@core/job';
import type { Outcome } from '@shared/ipc/outcome';
import type { Service } from './service';

export type RequestName = keyof Service;
export type ArgsFor<M extends RequestName> = Service[M] extends (job: Job, ...args: infer Args) => unknown
  ? Args
  : never;
export type AnswerFor<M extends RequestName> = Awaited<ReturnType<Service[M]>>;

export type ToEngine = { id: number; request: RequestName; args: unknown[] } | { cancel: number };

export type FromEngine = { id: number; outcome: Outcome<unknown> } | { progress: Progress } | { trace: string };
