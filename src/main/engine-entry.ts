// The entry of the utility process.
import type { Job, Progress } from '@core/job';
import { ENDING_SIGNALS, exitTidily } from '@engine/files/delivery';
import { Cancellation, settle, traceOf } from '@shared/ipc/outcome';
import { createJob, createMachine } from '@engine/jobs';
import type { FromEngine, ToEngine } from '@engine/service/messages';
import { createService } from '@engine/service/service';

const send = (message: FromEngine): void => process.parentPort.postMessage(message);
const report = (progress: Progress): void => send({ progress });

const machine = createMachine();
const service = createService(createJob(machine, undefined, report));
const running = new Map<number, AbortController>();

process.on('uncaughtExceptionMonitor', (error) => send({ trace: traceOf(error) }));
process.on('unhandledRejection', (error) => send({ trace: traceOf(error) }));
// A signal is how main closes the engine, so it is no fault. A system that shuts down may send one during a write.
for (const signal of ENDING_SIGNALS) process.on(signal, () => void exitTidily(0));

process.parentPort.on('message', ({ data: message }: { data: ToEngine }) => {
  if ('cancel' in message) return running.get(message.cancel)?.abort(new Cancellation());
  const { id, request, args } = message;
  const controller = new AbortController();
  running.set(id, controller);
  const handler = service[request] as (job: Job, ...rest: unknown[]) => unknown;
  void settle(() => handler(createJob(machine, controller.signal, report), ...args)).then((outcome) => {
    running.delete(id);
    send({ id, outcome });
  });
});
