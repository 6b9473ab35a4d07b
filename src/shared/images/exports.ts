import type { ExportFormat } from '../export-format';

export const IMAGE_EXPORTS = {
  segments: {
    menu: { label: 'Segmented image…', hint: 'A PNG in the clusters’ colours, at full size' },
    file: { suffix: 'segments.png', type: 'PNG image' },
  },
  labels: {
    menu: { label: 'Label map…', hint: 'A grey PNG of cluster numbers' },
    file: { suffix: 'labels.png', type: 'PNG image' },
    flag: { name: '--labels', argument: 'file.png', help: 'a grey PNG of cluster numbers, 0 where transparent' },
  },
  layers: {
    menu: { label: 'Masks and cut-outs…', hint: 'With a membership map, for each cluster' },
    file: null,
    flag: { name: '--layers', argument: 'folder', help: 'a mask, a membership map and a cut-out for each cluster' },
  },
  csv: {
    menu: { label: 'Palette as CSV…', hint: 'Colours, pixel counts and shares' },
    file: { suffix: 'clusters.csv', type: 'CSV' },
  },
  gpl: {
    menu: { label: 'GIMP palette…', hint: 'Also opens in Inkscape and Krita' },
    file: { suffix: 'palette.gpl', type: 'GIMP palette' },
  },
  xlsx: {
    menu: { label: 'Workbook…', hint: 'Palette, quality and settings' },
    file: { suffix: 'clusters.xlsx', type: 'Excel workbook' },
  },
} satisfies Record<string, ExportFormat>;
