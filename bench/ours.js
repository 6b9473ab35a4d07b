// One measurement of Sfumato's core. It takes the arguments of rivals/e1071.R, and is bundled before it runs.
import { readFileSync } from 'node:fs';
import { Estimator } from '@core/mixture/estimate';
import { FORMS } from '@core/mixture/forms';
import { rowsOf } from '@core/arrays';
import { unweighted } from '@core/data/points';
import { prepare } from '@core/features/prepare';
import { unscaled } from '@core/features/scaling';
import { fit } from '@core/fit';
import { openSpace } from '@core/fcm/space';
import { givenStart } from '@core/fcm/starts';
import { MixtureData } from '@core/wasm/mixture-data';
import { DEFAULT_SETTINGS } from '@shared/settings/fit';
import { createJob, createMachine } from '@engine/jobs';
import { peakMemory } from './peak.cjs';

const [task, path, columns, clusters, m, variant, iterations, start] = process.argv.slice(2);
const values = new Float64Array(readFileSync(path).buffer);
const points = unweighted(rowsOf(values, values.length / Number(columns)));
const job = createJob(createMachine(Number(process.env.THREADS) || undefined));
const settings = {
  ...DEFAULT_SETTINGS,
  clusters: Number(clusters),
  ...(['gk', 'adaptive'].includes(variant) ? { method: variant } : { method: 'fcm', distance: variant }),
  ...(start && {
    fuzziness: Number(m),
    scale: 'none',
    centers: rowsOf(Float64Array.from(start.split(',')), Number(columns)).map((center) => [...center]),
  }),
};

/**
 * Plain steps, as the rivals take, each with the check of the stop rule until that is met. The check that is met reads
 * every row, and a fit would end there, so it is paid once.
 */
function iterate() {
  const space = openSpace(job.machine, points, unscaled(points.columns.length), settings);
  let geometry = givenStart(space, settings, settings);
  let isMoving = true;
  const began = performance.now();
  for (let step = 0; step < Number(iterations); step++) {
    const { next } = space.stepper.step(geometry);
    isMoving &&= space.dataset.membershipsDiffer(geometry, next, 1e-5);
    geometry = next;
  }
  const seconds = (performance.now() - began) / 1000 / Number(iterations);
  space[Symbol.dispose]();
  return { seconds, centers: [...geometry.centers] };
}

/** The same for own tilted shapes, from equal shares and round shapes of variance 1. */
function iterateAdaptive() {
  const { length } = points.columns;
  using data = new MixtureData(job.machine, {
    measured: points.columns,
    coded: [],
    levels: 0,
    weights: points.weights,
  });
  const restraints = { floors: points.columns.map(() => 1e-6), pooledRows: length + 2, levelCounts: [] };
  const estimator = new Estimator(data, FORMS['own-tilted'], restraints, []);
  let mixture = {
    isFull: true,
    isShared: false,
    shares: Float64Array.from(settings.centers, () => 1 / settings.clusters),
    centers: Float64Array.from(settings.centers.flat()),
    spreads: new Float64Array(settings.clusters * length ** 2).map((_, at) => (at % length ** 2) % (length + 1) === 0),
    chances: new Float64Array(0),
  };
  let isMoving = true;
  const began = performance.now();
  for (let step = 0; step < Number(iterations); step++) {
    const { next } = estimator.step(mixture);
    isMoving &&= data.membershipsDiffer(mixture, next, 1e-5);
    mixture = next;
  }
  return { seconds: (performance.now() - began) / 1000 / Number(iterations), centers: [...mixture.centers] };
}

async function wholeFit() {
  const began = performance.now();
  const found = await fit(
    job,
    prepare(
      points,
      'partial',
      points.columns.map(() => ({ kind: 'amount', transform: 'auto' })),
    ),
    settings,
  );
  return { seconds: (performance.now() - began) / 1000, objective: found.history.at(-1), iterations: found.iterations };
}

// The best of a few, in one process, as when the window fits again.
const runs = [];
for (let round = 0; round < Number(process.env.REPEATS); round++)
  runs.push(task === 'fit' ? await wholeFit() : variant === 'adaptive' ? iterateAdaptive() : iterate());
const [best] = runs.sort((a, b) => a.seconds - b.seconds);
console.log(JSON.stringify({ ...best, peak: peakMemory() }));
