// A lesson that corrects the groups as they stand. The taught rows go where they were put, and rows like them follow.
import { indicesWhere, range, sum } from '../arrays';
import { scaledPoints } from '../choose/space';
import { preparationsFor } from '../choose/views';
import { loggedColumn, unlogged } from '../data/logs';
import { pickRows, type Points } from '../data/points';
import { columnStatistics } from '../data/statistics';
import { insideFence } from '../features/fence';
import { prepare, type Prepared } from '../features/prepare';
import { centersOf, clusterCount } from '../groups/groups';
import { rowKeys } from '../groups/pins';
import { paced, type Job, type Steps } from '../job';
import { assignRows, type Model } from '../model';
import type { Settings } from '../settings';
import { withDivision, withMoreClusters } from './divide';
import { embedded, examplesOf, rowsLabelled, stacked, type Examples, type Taught } from './examples';
import { followed } from './followers';
import { heldOut, type HeldOut } from './held-out';
import { labelledModel } from './labelled-model';

/** However large the table, the taught rows together weigh as much as this many of the sampled ones, if they are as many. */
const MIN_TAUGHT_WEIGHT = 30;

/** Many taught rows would otherwise weigh more in the sample than in the table, and push their border outward. */
function inProportion(data: Prepared, taught: Taught, { points, origins: { length } }: Examples): Points {
  const share = Math.min(0.99, sum(taught.points.weights) / sum(data.points.weights));
  const total = Math.max(((points.weights.length - length) * share) / (1 - share), Math.min(length, MIN_TAUGHT_WEIGHT));
  return { ...points, weights: points.weights.slice().fill(total / length, 0, length) };
}

/** The mean of some rows, after any logarithms. A column in which they have no value takes that of `usual`. */
const meanOf = ({ scaling: { logs } }: Model, { columns, weights }: Points, usual: number[]): number[] =>
  columns.map((column, k) =>
    column.every(Number.isNaN)
      ? usual[k]
      : unlogged(columnStatistics(loggedColumn(column, logs?.[k]), weights).mean, logs?.[k]),
  );

/** The clusters that gained or lost a member get the mean of their members as their centre. */
function* recentred(job: Job, { sample }: Prepared, before: Model, after: Model, taught: Points): Steps<Model> {
  const [known, keys] = [new Set(rowKeys(sample)), rowKeys(taught)];
  const unsampled = indicesWhere(keys.length, (i) => !known.has(keys[i]));
  // A taught row outside the sample only places a group that has no other members.
  const faint = { ...pickRows(taught, unsampled), weights: new Float64Array(unsampled.length).fill(1e-9) };
  const points = stacked(sample, faint);
  yield;
  const [was, now] = [before, after].map((model) => assignRows(job.machine, model, points).labels);
  yield;
  const centers = centersOf(after);
  const groups = after.groups.map((group, j) => {
    const rows = rowsLabelled(now, j + 1);
    const isSame = j < clusterCount(before) && now.every((label, i) => (label === j + 1) === (was[i] === j + 1));
    if (group.isOutliers || isSame || rows.length === 0) return group;
    return { ...group, center: meanOf(after, pickRows(points, rows), centers[j]) };
  });
  return { ...after, groups };
}

/** The labels past the model's clusters are new groups, and each of those has a taught row. */
export async function move(
  job: Job,
  whole: Prepared,
  model: Model,
  taught: Taught,
  settings: Settings,
  isTested = true,
): Promise<{ model: Model; heldOut: HeldOut | null }> {
  const { machine } = job;
  job.report({ stage: 'Learning from the taught rows', fraction: null });
  const [data, clusters] = [insideFence(whole, model.fence), clusterCount(model)];
  const examples = examplesOf(data, taught);
  await job.pause();
  const points = inProportion(data, taught, examples);
  const space = await paced(job, embedded(machine, await paced(job, scaledPoints(machine, points, model.scaling))));
  const before = assignRows(machine, model, points).labels.map((label) => (label > clusters ? 0 : label));
  const place = (labels: Uint16Array) => followed(space.graph, points.weights, before, labels, clusters);
  const after = await paced(job, place(examples.labels));

  const added = [...new Set(taught.labels)].filter((label) => label > clusters);
  const middle = data.statistics.map(({ mean }) => mean);
  let moved = withMoreClusters(
    model,
    added.map(() => middle),
  );
  for (const from of range(clusters).map((j) => j + 1)) {
    const rows = rowsLabelled(before, from);
    // Rows that nothing follows need only their pins.
    const isFollowed = (label: number): boolean =>
      rows.some((i) => after[i] === label && !examples.labels[i]) ||
      rows.filter((i) => after[i] === label).length >= MIN_TAUGHT_WEIGHT;
    const heirs = [from, ...new Set(Array.from(rows, (i) => after[i]).filter((label) => label !== from))];
    const kept = heirs.filter((label) => label === from || isFollowed(label));
    if (kept.length < 2 || !rows.some((i) => after[i] === from) || model.groups[from - 1].components.length === 0)
      continue;
    const shown = rows.filter((i) => kept.includes(after[i]));
    const members = prepare(pickRows(points, shown), data.missing, data.dimensions, false);
    const labelled = {
      ...preparationsFor(members, settings)[0],
      points: members.points,
      labels: Uint16Array.from(shown, (i) => kept.indexOf(after[i]) + 1),
      groups: kept.length,
      placed: pickRows(space.points, shown),
      sure: 1,
    };
    const inner = (await labelledModel(job, members, labelled, settings)).model;
    moved = withDivision(
      moved,
      inner,
      kept.map((label) => label - 1),
    );
  }

  const keys = rowKeys(taught.points);
  const retaught = new Set(keys);
  const pins = range(clusterCount(moved)).map((j) => [
    ...(moved.pins?.[j] ?? []).filter((key) => !retaught.has(key)),
    ...new Set(keys.filter((_, i) => taught.labels[i] === j + 1)),
  ]);
  const { labels } = examples;
  const canSpare = (label: number): boolean => label <= clusters || labels.indexOf(label) < labels.lastIndexOf(label);
  return {
    model: await paced(job, recentred(job, data, model, { ...moved, pins }, taught.points)),
    heldOut: isTested ? await paced(job, heldOut(examples, space.graph, after, place, canSpare)) : null,
  };
}
