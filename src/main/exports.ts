import { basename } from 'node:path';
import { BrowserWindow } from 'electron';
import { checkNotInput, writeAtomically } from '@engine/files/disk';
import type { ExportKind } from '@shared/ipc/contract';
import { stemOf } from '@shared/wording/format';
import type { Result } from '@shared/result';
import type { ReportOptions } from '@shared/work';
import type { Dialogs } from './dialogs';
import type { Document } from './document';
import { publishReport } from './pages';
import { CLOSED_PAGE } from './window';

const FILES: Record<Exclude<ExportKind, 'layers'>, [suffix: string, kind: string]> = {
  csv: ['clusters.csv', 'CSV'],
  xlsx: ['clusters.xlsx', 'Excel workbook'],
  html: ['report.html', 'Web page'],
  pdf: ['report.pdf', 'PDF'],
  model: ['model.json', 'Sfumato model'],
  segments: ['segments.png', 'PNG image'],
  labels: ['labels.png', 'PNG image'],
  gpl: ['palette.gpl', 'GIMP palette'],
};

const PAGE_NUMBERS =
  '<div style="width:100%;text-align:center;font:8pt sans-serif;color:#586174"><span class="pageNumber"></span> of <span class="totalPages"></span></div>';

async function printed(html: string, pageSize: ReportOptions['paper']): Promise<Uint8Array> {
  const printer = new BrowserWindow({ show: false, webPreferences: { ...CLOSED_PAGE, javascript: false } });
  try {
    await printer.loadURL(publishReport(html));
    return await printer.webContents.printToPDF({
      pageSize,
      printBackground: true,
      generateTaggedPDF: true,
      margins: { top: 0.7, bottom: 0.8, left: 0.75, right: 0.75 },
      displayHeaderFooter: true,
      headerTemplate: '<span></span>',
      footerTemplate: PAGE_NUMBERS,
    });
  } finally {
    printer.destroy();
  }
}

/** Asks where, writes what `make` gives, and returns the name. */
export async function saveBytes(
  document: Document,
  dialogs: Dialogs,
  [suffix, kind]: [string, string],
  make: () => Promise<Uint8Array> | Uint8Array,
): Promise<string> {
  const path = await dialogs.chooseTarget(`${stemOf(document.state.name)}-${suffix}`, kind);
  await checkNotInput(path, document.inputs);
  await writeAtomically(path, [await make()]);
  return basename(path);
}

export async function exportResult(
  document: Document,
  dialogs: Dialogs,
  kind: ExportKind,
  result: Result,
  report: ReportOptions,
): Promise<string> {
  if (kind === 'pdf')
    return saveBytes(document, dialogs, FILES.pdf, async () =>
      printed(await document.call('printableReport', result, report), report.paper),
    );
  const path =
    kind === 'layers'
      ? await dialogs.chooseFolder('Choose a folder for the masks')
      : await dialogs.chooseTarget(`${stemOf(document.state.name)}-${FILES[kind][0]}`, FILES[kind][1]);
  await document.call('write', result, { kind, path, report, inputs: document.inputs });
  return basename(path);
}
