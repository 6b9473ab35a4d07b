import type { Job } from '@core/job';
import { agreementSummary, headline, stabilitySummary } from '@shared/wording/findings';
import { count, counted } from '@shared/wording/format';
import { unitOf, type Result } from '@shared/result';
import { REPORT_POLICY, REPORT_SECTIONS, type ReportOptions, type ReportSection } from '@shared/work';
import type { Source } from '../../source';
import { Markup, markup, type Fragment } from '../markup';
import { inputRows, repeatCommand, settingRows } from '../provenance';
import { imageSections } from '../image/sections';
import { methodsParagraph } from './methods-text';
import { list, section, table } from './parts';
import { qualitySection } from './quality-section';
import { STYLE } from './style';
import { tableSections } from '../table/sections';

const COMMAND_WIDTH = 80;

type Builder = () => Fragment | Promise<Fragment>;

/** The parts that differ between a table and an image. */
export interface OwnSections extends Record<'clusters' | 'charts' | 'doubtful', Builder> {
  findings: Markup[];
}

const messagesOf = ({ notes }: Result, kind: string): string[] =>
  notes.filter((note) => note.kind === kind).map(({ message }) => message);

const findings = (result: Result, own: OwnSections): Markup =>
  section('Findings', [
    markup`<p class="lead">${headline(result)}</p>`,
    list(own.findings),
    [agreementSummary(result), stabilitySummary(result)].map(
      (sentence) => sentence !== null && markup`<p>${sentence}</p>`,
    ),
    messagesOf(result, 'warning').map((message) => markup`<p class="warning">${message}</p>`),
  ]);

function omissions(result: Result): Markup {
  const { read, used } = result.rows;
  const coverage =
    read === used
      ? `All ${counted(read, unitOf(result))} were clustered.`
      : `${count(used)} of ${counted(read, unitOf(result))} were clustered${result.image ? '; the rest are transparent' : ''}.`;
  return section('What was left out or missing', list([coverage, ...messagesOf(result, 'fact')]));
}

/** Left to wrap by itself, a command would break inside a flag, and could not be copied from a PDF. */
function inLines([first, ...rest]: string[]): string {
  const lines = [first];
  for (const piece of rest) {
    if (lines[lines.length - 1].length + piece.length < COMMAND_WIDTH) lines[lines.length - 1] += ` ${piece}`;
    else lines.push(piece);
  }
  return lines.join(' \\\n  ');
}

async function record(source: Source, result: Result): Promise<Markup> {
  const settings = settingRows(result);
  const half = Math.ceil(settings.length / 2);
  const paired = settings.slice(0, half).map((row, i) => [...row, ...(settings.at(half + i) ?? ['', ''])]);
  return markup`<div class="whole">${section('How to repeat this', [
    table(['Source', ''], inputRows(source), [1]),
    table(['Setting', 'Value', 'Setting', 'Value'], paired, [1, 2, 3]),
    markup`<pre><code>${inLines(await repeatCommand(source, result))}</code></pre>`,
  ])}</div>`;
}

/** One file with no scripts and no outside requests. It holds no date, so equal runs give equal bytes. */
export async function reportHtml(job: Job, source: Source, result: Result, options: ReportOptions): Promise<string> {
  const own =
    source.kind === 'table' ? tableSections(await source.analyse(result)) : await imageSections(job, source, result);
  const choices = messagesOf(result, 'choice');
  const builders: Record<ReportSection, Builder> = {
    ...own,
    quality: () => qualitySection(result),
    omissions: () => omissions(result),
    methods: () =>
      section('Methods', [markup`<p>${methodsParagraph(result)}</p>`, choices.length > 0 && list(choices)]),
  };
  const body: Fragment[] = [];
  for (const name of REPORT_SECTIONS.filter((one) => options.sections.includes(one))) {
    await job.pause();
    job.report({ stage: 'Drawing the report', fraction: body.length / options.sections.length });
    body.push(await builders[name]());
  }
  const title = options.title.trim() || `Clusters in ${source.file.name}`;
  const extent = result.image
    ? counted(result.rows.read, 'pixel')
    : `${counted(result.rows.read, 'row')}, ${counted(result.columns.length, 'clustered column')}`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Markup(REPORT_POLICY)}">
<title>${title}</title><style>${new Markup(STYLE)}</style></head>
<body><main><h1>${title}</h1><p class="muted">${source.file.name}: ${extent}</p>
${options.notes.trim() !== '' && markup`<p class="notes">${options.notes.trim()}</p>`}
${findings(result, own)}${body}${await record(source, result)}</main></body></html>
`.text;
}
