import type { Job } from '@core/job';
import type { Handlers } from '@shared/ipc/call';
import type { readingCalls } from '@shared/ipc/reading-calls';
import { levelNames } from '../tables/columns/levels';
import { overviewOf } from '../tables/overview';
import { sheetView } from '../tables/sheet-view';
import type { TableReader } from '../tables/table-reader';

export const readingService = (reader: () => TableReader): Handlers<typeof readingCalls, [Job]> => ({
  reread: async (_, reading) => overviewOf(await reader().table(reading)),
  sheetView: async (_, reading, opened) => sheetView(await reader().table(reading), opened),
  async levelsOf(_, reading, place) {
    const column = (await reader().table(reading)).columns.at(place);
    return column ? levelNames(column) : null;
  },
});
