// The flags that say what a result's outputs hold.
import type { ExportOptions } from '@shared/exports';
import type { ReportOptions } from '@shared/report-options';
import type { Flag } from '@shared/settings/setting';
import type { Given } from './flags';

const TITLE_FLAG: Flag = { name: '--title', argument: 'text', help: "the report's title" };
const NOTES_FLAG: Flag = { name: '--notes', argument: 'text', help: "the report's notes" };

/** For tables and images alike. */
export const REPORT_FLAGS: Flag[] = [TITLE_FLAG, NOTES_FLAG];

/** Only for tables. */
export const TABLE_OUTPUT_FLAGS: Flag[] = [];

export const exportOptionsFrom = (given: Given, report: ReportOptions): ExportOptions => ({
  report: { ...report, title: given.last(TITLE_FLAG) ?? report.title, notes: given.last(NOTES_FLAG) ?? report.notes },
  rows: null,
});
