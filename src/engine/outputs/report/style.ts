import { CHART_FONT, LIGHT } from '@shared/charts/chart';

export const STYLE = `
* { box-sizing: border-box; }
html { background: #fff; color: ${LIGHT.text}; font: 14px/1.5 ${CHART_FONT}; print-color-adjust: exact; }
body { max-width: 820px; margin: 0 auto; padding: 40px 28px; overflow-wrap: break-word; }
h1 { font-size: 1.9em; line-height: 1.2; margin: 0 0 4px; }
h2 { font-size: 1.3em; margin: 1.5em 0 0.6em; padding-bottom: 4px; border-bottom: 2px solid #0072b2; }
h3 { font-size: 1.08em; margin: 1.2em 0 0.3em; }
h2, h3 { break-after: avoid; }
p, ul { margin: 0.55em 0; }
ul { padding-left: 1.2em; }
b { unicode-bidi: isolate; }
.long { overflow-wrap: anywhere; }
.muted { color: ${LIGHT.muted}; }
p.muted { font-size: 0.88em; }
.lead { font-size: 1.25em; font-weight: 600; margin-top: 1em; }
.notes { white-space: pre-wrap; background: #f4f6f9; padding: 10px 14px; border-radius: 6px; }
.warning { border-left: 3px solid #b45309; background: #fdf6e9; padding: 6px 12px; }
.row { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 16px; }
.chip { display: inline-block; width: 0.8em; height: 0.8em; border-radius: 3px; margin-right: 5px; box-shadow: inset 0 0 0 1px #0002; }
.bar { display: flex; height: 0.9em; min-width: 90px; border-radius: 3px; overflow: hidden; background: #eef0f4; }
figure { margin: 10px 0; }
figcaption { font-weight: 600; margin-bottom: 4px; }
figure img { display: block; max-width: 100%; max-height: 640px; margin: 0 auto; }
figure p { margin: 4px 0 0; }
figure, tr, li, .row, .whole, pre { break-inside: avoid; }
table { width: 100%; border-collapse: collapse; margin: 8px 0; font-size: 0.92em; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 6px; border-bottom: 1px solid ${LIGHT.grid}; text-align: left; }
th { font-size: 0.92em; color: ${LIGHT.muted}; vertical-align: bottom; }
.number { text-align: right; }
.number + .text { padding-left: 18px; }
tbody tr:is(:nth-child(-n + 2), :nth-last-child(2), :has(.number:nth-child(2):empty)) { break-after: avoid; }
td.number { white-space: nowrap; }
td[style] .muted { color: #3c4454; }
pre { white-space: pre-wrap; background: #f4f6f9; padding: 10px 14px; border-radius: 6px; font-size: 0.85em; }
@media print { html { font-size: 12px; } body { max-width: none; padding: 0; } figure img { max-height: 480px; } }
`;
