import { range } from '@core/arrays';
import { LIGHT } from '@shared/charts/chart';
import { DISTRIBUTION_CAPTION, distributionChart, profileChart, tellingColumns } from '@shared/charts/profiles';
import { SCATTER_ROWS, scatterChart, usualAxes } from '@shared/charts/scatter';
import { amountOf, marksOf, UNMARKED } from '@shared/wording/findings';
import { figure, listed, percent, tabular } from '@shared/wording/format';
import { sharesOf } from '@shared/result';
import { NO_FILTER, type Profiles } from '@shared/tables/views';
import type { Analysis } from '../../tables/analysis';
import { plotOf } from '../../tables/views/plot';
import { profilesOf } from '../../tables/views/profiles';
import { rowPage } from '../../tables/views/row-list';
import { markup, type Markup } from '../markup';
import type { OwnSections } from '../publisher';
import { bar, chart, colorOf, list, named, section, table } from '../report/parts';

const CLUSTERS_PER_TABLE = 5;
const MAX_CENTER_COLUMNS = 30;
const DOUBTFUL_ROWS = 12;
const DISTRIBUTIONS = 4;

function finding({ result }: Analysis, profiles: Profiles, j: number): Markup {
  const marks = j < result.model.centers.length ? marksOf(result, profiles, j, 2) : null;
  const traits = marks?.length
    ? `, with ${listed(marks.map(({ standing, column }) => `${standing.toLowerCase()} ${column}`))}`
    : '';
  return markup`<b>${result.names[j]}</b> holds ${amountOf(result, result.sizes[j])} (${percent(sharesOf(result)[j])})${traits}.`;
}

function card({ result }: Analysis, profiles: Profiles, j: number): Markup {
  const marks = j < result.model.centers.length ? marksOf(result, profiles, j) : null;
  const traits = marks?.length
    ? list(
        marks.map(
          ({ standing, column, own, overall }) =>
            markup`${standing} <b>${column}</b>: ${own} against ${overall} overall`,
        ),
      )
    : markup`<p>${marks ? UNMARKED : 'Far from every centre.'}</p>`;
  const typical = profiles.typical[j].map(({ name }) => name);
  return markup`<div class="card"><h3>${named(result, j)}</h3>
<p class="muted">${amountOf(result, result.sizes[j])}; fuzzy size ${figure(result.fuzzySizes[j], 3)}</p>${traits}
${typical.length > 0 && markup`<p class="muted">Most typical: ${listed(typical)}</p>`}</div>`;
}

function centerTables({ result }: Analysis, profiles: Profiles): Markup {
  const { centers } = result.model;
  const columns = tellingColumns(profiles)
    .slice(0, MAX_CENTER_COLUMNS)
    .sort((a, b) => a - b);
  const parts = Math.ceil(centers.length / CLUSTERS_PER_TABLE);
  const tables = range(parts).map((part) => {
    const shown = range(centers.length).filter((j) => Math.floor((j * parts) / centers.length) === part);
    const rows = columns.map((k) => [
      result.columns[k],
      ...shown.map((j) => tabular(centers[j][k])),
      tabular(profiles.columns[k].mean),
    ]);
    return table(['Column', ...shown.map((j) => named(result, j)), 'Overall mean'], rows);
  });
  const cut =
    columns.length < result.columns.length &&
    markup`<p class="muted">These are the ${columns.length} of ${result.columns.length} columns on which the centres differ most. The workbook has them all.</p>`;
  return markup`<h3>Centres, in the original units</h3>${tables}${cut}`;
}

async function charts(analysis: Analysis, profiles: Profiles): Promise<Markup> {
  const { result } = analysis;
  const plot = await plotOf(analysis, usualAxes(result), NO_FILTER, SCATTER_ROWS, null);
  const boxes = tellingColumns(profiles)
    .slice(0, DISTRIBUTIONS)
    .map((k) =>
      chart(distributionChart(result, profiles.columns[k], LIGHT), 372, Math.min(480, 50 + 26 * result.names.length)),
    );
  return section('Charts', [
    await chart(scatterChart(result, plot, LIGHT), 760, 370),
    result.columns.length > 1 &&
      (await chart(profileChart(result, profiles, LIGHT), 760, result.columns.length > 6 ? 320 : 250)),
    markup`<div class="whole"><div class="grid">${await Promise.all(boxes)}</div><p class="muted">${DISTRIBUTION_CAPTION}</p></div>`,
  ]);
}

async function doubtful(analysis: Analysis): Promise<Markup | false> {
  const { result } = analysis;
  const { rows } = await rowPage(analysis, NO_FILTER, { by: 'margin', descending: false }, 0, DOUBTFUL_ROWS);
  const cells = rows
    .filter(({ runnerUp }) => runnerUp > 0)
    .map(({ name, label, runnerUp, memberships }) => [
      name,
      named(result, label - 1),
      percent(memberships[label - 1], 1),
      named(result, runnerUp - 1),
      percent(memberships[runnerUp - 1], 1),
      bar(memberships.map((share, j) => ({ share, color: colorOf(result, j) }))),
    ]);
  const head = ['Row', 'Cluster', 'Membership', 'Runner-up', 'Membership', 'All memberships'];
  return (
    cells.length > 0 &&
    markup`<div class="whole">${section('The most doubtful rows', [markup`<p>These rows have the smallest lead of one cluster over the next.</p>`, table(head, cells, [1, 3, 5])])}</div>`
  );
}

export function tableSections(analysis: Analysis): OwnSections {
  const profiles = profilesOf(analysis);
  const groups = range(analysis.result.names.length);
  return {
    findings: groups.map((j) => finding(analysis, profiles, j)),
    clusters: () =>
      section('The clusters', [
        markup`<div class="grid">${groups.map((j) => card(analysis, profiles, j))}</div>`,
        centerTables(analysis, profiles),
      ]),
    charts: () => charts(analysis, profiles),
    doubtful: () => doubtful(analysis),
  };
}
