import { CHART_FONT, LIGHT } from '@shared/charts/chart';

export const STYLE = `
* { box-sizing: border-box; }
html { background: #fff; color: ${LIGHT.text}; font: 14px/1.5 ${CHART_FONT}; print-color-adjust: exact; }
body { max-width: 820px; margin: 0 auto; padding: 40px 28px; overflow-wrap: anywhere; }
h1 { font-size: 1.9em; line-height: 1.2; margin: 0 0 4px; }
h2 { font-size: 1.25em; margin: 1.7em 0 0.6em; padding-bottom: 4px; border-bottom: 2px solid #0072b2; }
h3 { font-size: 1em; margin: 1.2em 0 0.3em; }
h2, h3 { break-after: avoid; }
p, ul { margin: 0.5em 0; }
ul { padding-left: 1.2em; }
.muted, figcaption { color: ${LIGHT.muted}; font-size: 0.92em; }
.lead { font-size: 1.15em; font-weight: 600; }
.notes { white-space: pre-wrap; background: #f4f6f9; padding: 10px 14px; border-radius: 6px; }
.warning { border-left: 3px solid #b45309; background: #fdf6e9; padding: 6px 12px; }
.grid { display: grid; grid-template-columns: 1fr 1fr; gap: 10px 16px; margin: 10px 0; }
.card { border: 1px solid #d9dde5; border-radius: 6px; padding: 8px 12px; }
.card h3 { margin-top: 0; }
.chip { display: inline-block; width: 0.85em; height: 0.85em; border-radius: 3px; margin-right: 6px; vertical-align: -1px; box-shadow: inset 0 0 0 1px #0002; }
.bar { display: flex; height: 0.9em; min-width: 90px; border-radius: 3px; overflow: hidden; background: #eef0f4; }
figure { margin: 12px 0; }
.grid figure { margin: 0; }
figure img { display: block; max-width: 100%; max-height: 520px; margin: 0 auto 4px; }
figure, tr, li, .card, .whole, pre { break-inside: avoid; }
table { width: 100%; border-collapse: collapse; margin: 8px 0; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; border-bottom: 1px solid ${LIGHT.grid}; text-align: left; vertical-align: middle; }
th { font-size: 0.88em; color: ${LIGHT.muted}; overflow-wrap: break-word; }
td:first-child { min-width: 7em; }
.number { text-align: right; }
td.number { white-space: nowrap; }
pre { white-space: pre-wrap; background: #f4f6f9; padding: 10px 14px; border-radius: 6px; font-size: 0.88em; }
@media print { html { font-size: 12px; } body { max-width: none; padding: 0; } figure img { max-height: 400px; } }
`;
