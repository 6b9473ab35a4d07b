import type { ReportOptions } from '@shared/report-options';
import type { Content } from '../../files/disk';
import type { ReportDocument } from './blocks';

/** The Word library is large, so only a Word report waits for it to load. */
export const reportWord = async (document: ReportDocument, paper: ReportOptions['paper']): Promise<Content> =>
  (await import('./word/document')).wordDocument(document, paper);
