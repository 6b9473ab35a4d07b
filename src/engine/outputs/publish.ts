// Every output of a result, by the key of its format.
import type { COMMON_EXPORTS } from '@shared/exports';
import { ofKind } from '@shared/of-kind';
import type { Result } from '@shared/result';
import { modelFile } from '../files/model-file';
import type { Source } from '../source';
import { imagePublisher } from './image/publisher';
import type { Export, Publisher } from './publisher';
import { reportHtml, reportOf } from './report/report';
import { reportWord } from './report/word';
import { tablePublisher } from './table/publisher';

export async function publisherOf(source: Source, result: Result): Promise<Publisher> {
  const own = await (source.kind === 'table'
    ? tablePublisher(source, ofKind('table', result))
    : imagePublisher(source, ofKind('image', result)));
  const common: Record<keyof typeof COMMON_EXPORTS, Export> = {
    html: async (job, { report }) => [await reportHtml(job, own, report)],
    docx: async (job, { report }) => reportWord(await reportOf(job, own, report), report.paper),
    model: () => [modelFile(result)],
  };
  return { ...own, exports: { ...own.exports, ...common } };
}
