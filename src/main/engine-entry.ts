// The entry of the utility process.
import type { Job, Progress } from '@core/job';
import { Cancellation, settle } from '@shared/ipc/outcome';
import { createJob, createMachine } from '@engine/jobs';
import type { FromEngine, ToEngine } from '@engine/service/messages';
import { createService } from '@engine/service/service';

const send = (message: FromEngine): void => process.parentPort.postMessage(message);
const report = (progress: Progress): void => send({ progress });

const machine = createMachine();
const service = createService(createJob(machine, undefined, report));
const running = new Map<number, AbortController>();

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
