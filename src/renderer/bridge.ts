import type { Bridge } from '@shared/ipc/contract';
import { pack } from '@shared/ipc/packing';

const exposed = (window as unknown as { sfumato: Record<string, (...args: unknown[]) => unknown> }).sfumato;

export const bridge = Object.fromEntries(
  Object.entries(exposed).map(([name, call]) => [name, (...args: unknown[]) => call(...args.map(pack))]),
) as Bridge;
