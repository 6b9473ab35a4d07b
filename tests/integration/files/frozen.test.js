// Every project that a released version saved opens whole.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openSource } from '@engine/source';
import { dataPath } from '../../support/data.js';
import { job } from '../../support/fitting.js';
import { frozenFiles, storedIn } from '../../support/frozen.js';
import { output, summary } from '../../support/terminal.js';

describe.each(frozenFiles('.sfumato'))('%s', (name) => {
  const path = dataPath(name);
  const { manifest, work, source, shown } = storedIn(path);
  const command = shown.recipe.kind === 'table' ? 'cluster' : 'segment';

  test('has its runs, with their names and measures', async () => {
    const opened = await openSource(job, path);
    const kept = ({ id, names, sizes, objective, validity, stability }) => ({
      id,
      names,
      sizes,
      objective,
      validity,
      stability,
    });
    expect(opened.work.runs.map(kept)).toEqual(work.runs.map(kept));
    expect(opened.work).toMatchObject({
      shownId: work.shownId,
      report: { title: work.report.title, notes: work.report.notes },
    });
  });

  test('gives each run the members that it had', async () => {
    const opened = await openSource(job, path);
    for (const run of opened.work.runs) {
      const labels = await opened.source.labels(run);
      expect(run.names.map((_, j) => labels.filter((label) => label === j + 1).length)).toEqual(run.sizes);
    }
  });

  test('is shown in the terminal as it was saved', async () => {
    const { names, sizes, objective, iterations } = shown;
    expect(await summary(command, path)).toMatchObject({
      names,
      sizes: sizes.slice(0, shown.settings.clusters),
      objective,
      iterations,
    });
  });

  test('is a model for its own data', async () => {
    const { names, sizes } = await summary('predict', path, path);
    expect({ names, sizes }).toEqual({ names: shown.names, sizes: shown.sizes.slice(0, shown.settings.clusters) });
  });

  test("keeps its data when it is saved again, and reports its original's checksum", async () => {
    const again = await output('again.sfumato', command, path);
    expect(storedIn(again).source.equals(source)).toBe(true);
    const report = readFileSync(await output('report.html', command, again), 'utf8');
    expect(report).toContain(manifest.original?.sha256 ?? manifest.sha256.source);
  });
});
