// One measurement of Sfumato's core. It takes the arguments of rivals/e1071.R, and is bundled before it runs.
import { readFileSync } from 'node:fs';
import { rowsOf } from '@core/arrays';
import { unweighted } from '@core/data/points';
import { prepare } from '@core/data/prepare';
import { fit } from '@core/fit';
import { openSpace } from '@core/optimise/space';
import { givenStart } from '@core/optimise/starts';
import { DEFAULT_SETTINGS } from '@shared/settings/fit';
import { createJob, createMachine } from '@engine/jobs';

const [task, path, columns, clusters, m, variant, iterations, start] = process.argv.slice(2);
const values = new Float64Array(readFileSync(path).buffer);
const points = unweighted(rowsOf(values, values.length / Number(columns)));
const job = createJob(createMachine(Number(process.env.THREADS) || undefined));
const settings = {
  ...DEFAULT_SETTINGS,
  clusters: Number(clusters),
  ...(variant === 'gk' ? { method: variant } : { distance: variant }),
  ...(start && {
    fuzziness: Number(m),
    scale: 'none',
    centers: rowsOf(Float64Array.from(start.split(',')), Number(columns)).map((center) => [...center]),
  }),
};

/** Plain steps, as the rivals take, each with the check of the stop rule. */
function iterate() {
  const scaling = { offsets: points.columns.map(() => 0), spreads: points.columns.map(() => 1), unit: 1 };
  const space = openSpace(job.machine, points, scaling, settings);
  let geometry = givenStart(space, settings, settings);
  const began = performance.now();
  for (let step = 0; step < Number(iterations); step++) {
    const { next } = space.method.step(geometry);
    space.dataset.membershipsDiffer(geometry, next, 1e-5);
    geometry = next;
  }
  const seconds = (performance.now() - began) / 1000 / Number(iterations);
  space[Symbol.dispose]();
  return { seconds, centers: [...geometry.centers] };
}

async function wholeFit() {
  const began = performance.now();
  const found = await fit(job, prepare(points, 'partial'), settings);
  return { seconds: (performance.now() - began) / 1000, objective: found.history.at(-1), iterations: found.iterations };
}

// The best of a few, in one process, as when the window fits again.
const runs = [];
for (let round = 0; round < Number(process.env.REPEATS); round++)
  runs.push(task === 'fit' ? await wholeFit() : iterate());
const [best] = runs.sort((a, b) => a.seconds - b.seconds);
console.log(JSON.stringify({ ...best, peak: process.resourceUsage().maxRSS * 1024 }));
