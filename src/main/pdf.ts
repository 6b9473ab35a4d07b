import { BrowserWindow } from 'electron';
import type { ReportOptions } from '@shared/report-options';
import { publishReport } from './pages';
import { CLOSED_PAGE } from './window';

const PAGE_NUMBERS =
  '<div style="width:100%;text-align:center;font:8pt sans-serif;color:#586174"><span class="pageNumber"></span> of <span class="totalPages"></span></div>';

export async function printed(html: string, pageSize: ReportOptions['paper']): Promise<Uint8Array> {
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
