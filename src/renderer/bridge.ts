import type { Bridge } from '@shared/ipc/contract';

export const bridge = (window as unknown as { sfumato: Bridge }).sfumato;
