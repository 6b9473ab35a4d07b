import type { Job } from '@core/job';
import type { Handlers } from '@shared/ipc/call';
import type { tableCalls } from '@shared/ipc/table-calls';
import type { TableResult } from '@shared/tables/result';
import { BY_ROW } from '@shared/tables/views';
import { copiedRows } from '../outputs/table/copied-rows';
import { forRowOutput } from '../outputs/table/row-output';
import { recipeApplying } from '../tables/apply-model';
import { overviewOf } from '../tables/overview';
import { textColumnsOf } from '../tables/privacy/text-columns';
import { recipeUnder } from '../tables/rereading/recipe-under';
import { sheetView } from '../tables/sheet-view';
import { traced } from '../tables/surrogates/lineage';
import { questionsFor } from '../tables/surrogates/questions';
import { rulesFor } from '../tables/surrogates/rules';
import type { TableSource } from '../tables/table-source';
import { bestAxes } from '../tables/views/best-axes';
import { curvesOf } from '../tables/views/curves';
import { membershipMap, plotOf } from '../tables/views/plot';
import { profilesOf } from '../tables/views/profile';
import { rowDetails } from '../tables/views/row-details';
import { findRow, listedRows, rowPage } from '../tables/views/row-list';
import { allPlaces } from '../tables/views/selection';

export function tableService(source: () => TableSource): Handlers<typeof tableCalls, [Job]> {
  const analyse = (result: TableResult) => source().analyse(result);
  return {
    reread: async (_, reading) => overviewOf(await source().reader.table(reading)),
    recipeUnder: (_, recipe, reading, chosen) => recipeUnder(source(), recipe, reading, chosen),
    sheetView: async (_, reading, opened) => sheetView(await source().reader.table(reading), opened),

    rowPage: async (_, result, ...query) => rowPage(await analyse(result), ...query),
    findRow: async (_, result, ...query) => findRow(await analyse(result), ...query),
    rowDetails: async (_, result, ...query) => rowDetails(await analyse(result), ...query),
    bestAxes: async (_, result) => bestAxes(await analyse(result)),
    plot: async (_, result, ...query) => plotOf(await analyse(result), ...query),
    async placeRows(_, result, axes) {
      await allPlaces(await analyse(result), axes);
    },
    membershipMap: async (_, result, ...query) => membershipMap(await analyse(result), ...query),
    profiles: async (_, result) => profilesOf(await analyse(result)),
    textColumns: async (_, { recipe }) => textColumnsOf(await source().reader.frame(recipe), recipe),
    curves: async (_, result) => curvesOf(await analyse(result)),
    rules: async (job, result) => (await rulesFor({ ...(await analyse(result)), job })).told,
    async questions(job, result, choice) {
      const [analysis, lineage] = await traced(source(), result);
      return (await questionsFor({ ...analysis, job }, lineage, choice)).curve;
    },
    listedRows: async (_, result, filter) => {
      const analysis = await analyse(result);
      return (await listedRows(analysis, filter, BY_ROW)).map(analysis.table.idOf);
    },
    copyRows: async (job, result, filter, sort, withMap) => {
      const analysis = await forRowOutput(job, await analyse(result), { withMap });
      return copiedRows(job, analysis, await listedRows(analysis, filter, sort));
    },
    withMatchedModel: (_, recipe, saved, pairs) => recipeApplying(source().reader, recipe, saved, new Map(pairs)),
  };
}
