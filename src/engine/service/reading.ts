import type { Job } from '@core/job';
import type { Handlers } from '@shared/ipc/call';
import type { readingCalls } from '@shared/ipc/reading-calls';
import { overviewOf } from '../tables/overview';
import type { TableReader } from '../tables/table-reader';

export const readingService = (reader: () => TableReader): Handlers<typeof readingCalls, [Job]> => ({
  reread: async (_, reading) => overviewOf(await reader().table(reading)),
});
