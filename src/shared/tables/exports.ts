import type { ExportFormat } from '../export-format';

export const TABLE_EXPORTS = {
  xlsx: {
    menu: { label: 'Workbook…', hint: 'Memberships, profile, centres, quality and settings' },
    file: { suffix: 'clusters.xlsx', type: 'Excel workbook' },
  },
  csv: {
    menu: { label: 'CSV…', hint: 'Every row with its memberships' },
    file: { suffix: 'clusters.csv', type: 'CSV' },
  },
} satisfies Record<string, ExportFormat>;
