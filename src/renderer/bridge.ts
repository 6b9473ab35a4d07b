import type { Bridge } from '@shared/contract';

export const bridge = (window as unknown as { sfumato: Bridge }).sfumato;
