import type { Job } from '@core/job';
import { REPORT_POLICY, REPORT_SECTIONS, type ReportOptions, type ReportSection } from '@shared/report-options';
import { agreementSummary, headline, stabilitySummary } from '@shared/wording/findings';
import type { Result } from '@shared/result';
import { markup, Markup, type Fragment } from '../markup';
import { allSettingRows, fileRows, repeatCommand } from '../provenance';
import type { OwnSections, Provenance, Publisher, SectionBuilder } from '../publisher';
import { methodsParagraph } from './methods-text';
import { list, section, table } from './parts';
import { qualitySection } from './quality-section';
import { STYLE } from './style';

const COMMAND_WIDTH = 80;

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

const omissions = ({ coverage, provenance: { result } }: Publisher): Markup =>
  section(
    'What was left out or missing',
    list([coverage, ...messagesOf(result, 'change'), ...messagesOf(result, 'fact')]),
  );

/** Left to wrap by itself, a command would break inside a flag, and could not be copied from a PDF. */
function inLines([first, ...rest]: string[]): string {
  const lines = [first];
  for (const piece of rest) {
    if (lines[lines.length - 1].length + piece.length < COMMAND_WIDTH) lines[lines.length - 1] += ` ${piece}`;
    else lines.push(piece);
  }
  return lines.join(' \\\n  ');
}

function record(provenance: Provenance): Markup {
  const settings = allSettingRows(provenance);
  const half = Math.ceil(settings.length / 2);
  const paired = settings.slice(0, half).map((row, i) => [...row, ...(settings.at(half + i) ?? ['', ''])]);
  return markup`<div class="whole">${section('How to repeat this', [
    table(['Source', ''], fileRows(provenance), [1]),
    table(['Setting', 'Value', 'Setting', 'Value'], paired, [1, 2, 3]),
    markup`<pre><code>${inLines(repeatCommand(provenance))}</code></pre>`,
  ])}</div>`;
}

/** One file with no scripts and no outside requests. It holds no date, so equal runs give equal bytes. */
export async function reportHtml(job: Job, publisher: Publisher, options: ReportOptions): Promise<string> {
  const { provenance, extent } = publisher;
  const { file, result } = provenance;
  const own = await publisher.sections(job, options);
  const choices = messagesOf(result, 'choice');
  const builders: Record<ReportSection, SectionBuilder> = {
    ...own,
    quality: () => qualitySection(result),
    omissions: () => omissions(publisher),
    methods: () =>
      section('Methods', [
        markup`<p>${methodsParagraph(result, publisher.dataSentences)}</p>`,
        choices.length > 0 && list(choices),
      ]),
  };
  const body: Fragment[] = [];
  for (const name of REPORT_SECTIONS.filter((one) => options.sections.includes(one))) {
    await job.pause();
    job.report({ stage: 'Drawing the report', fraction: body.length / options.sections.length });
    body.push(await builders[name]());
  }
  const title = options.title.trim() || `Clusters in ${file.name}`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Markup(REPORT_POLICY)}">
<title>${title}</title><style>${new Markup(STYLE)}</style></head>
<body><main><h1>${title}</h1><p class="muted">${file.name}: ${extent}</p>
${options.notes.trim() !== '' && markup`<p class="notes">${options.notes.trim()}</p>`}
${findings(result, own)}${body}${record(provenance)}</main></body></html>
`.text;
}
