// Seeded inputs, made once in a temporary folder.
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { converter } from 'culori';
import Vips from 'wasm-vips';
import { dataPath, generator, randomCenters, times } from '../tests/support/data.js';

const folder = mkdtempSync(join(tmpdir(), 'sfumato-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

export const scratch = (name) => join(folder, name);

/** Makes rows of unit deviation around centres that lie in a cube `width` wide. */
function rowMaker(columns, clusters, width) {
  const { uniform, normal } = generator(1);
  const centers = randomCenters(clusters, columns, width);
  return () => centers[Math.floor(uniform() * clusters)].map((value) => value + normal());
}

/** Float64, a column after another, which R and NumPy read as it is. */
function matrixFile(name, rows) {
  writeFileSync(scratch(name), Float64Array.from(rows[0].flatMap((_, k) => rows.map((row) => row[k]))));
  return { path: scratch(name), columns: rows[0].length };
}

/** The start is the first rows. */
export function matrix(count, columns, clusters, width = 10) {
  const rows = times(count, rowMaker(columns, clusters, width));
  return { ...matrixFile('matrix', rows), clusters, start: rows.slice(0, clusters) };
}

export function csv(millions) {
  const path = scratch(`${millions}-million.csv`);
  if (existsSync(path)) return path;
  const row = rowMaker(8, 8, 10);
  const line = () => `${row().map((value) => value.toFixed(5))}\n`;
  writeFileSync(path, 'a,b,c,d,e,f,g,h\n');
  for (let part = 0; part < 10 * millions; part++) appendFileSync(path, times(100_000, line).join(''));
  return path;
}

async function withVips(work) {
  const vips = await Vips({ dynamicLibraries: [] });
  try {
    return work(vips);
  } finally {
    vips.shutdown();
  }
}

/** The coffee sample, enlarged and given a sensor's noise, which brings its colours up to a real photo's number. */
export async function photo(megapixels) {
  const path = scratch(`${megapixels}-megapixels.jpg`);
  if (existsSync(path)) return path;
  await withVips(({ Image }) => {
    const large = Image.newFromBuffer(readFileSync(dataPath('coffee.png'))).resize(Math.sqrt(megapixels / 0.24));
    const [noise, ...others] = [1, 2, 3].map((seed) =>
      Image.gaussnoise(large.width, large.height, { mean: 0, sigma: 6, seed }),
    );
    writeFileSync(
      path,
      large
        .add(Image.bandjoin([noise, ...others]))
        .cast('uchar')
        .jpegsaveBuffer({ Q: 90 }),
    );
  });
  return path;
}

export function toLab([r, g, b]) {
  const color = converter('lab65')({ mode: 'rgb', r: r / 255, g: g / 255, b: b / 255 });
  return [color.l, color.a, color.b];
}

/** One pixel in every `stride`, in CIELAB. */
export async function pixelSample(path, stride) {
  const levels = await withVips(({ Image }) => Image.newFromBuffer(readFileSync(path)).writeToMemory());
  const count = Math.floor(levels.length / 3 / stride);
  return matrixFile(
    'pixels',
    times(count, (i) => toLab(levels.subarray(3 * i * stride, 3 * i * stride + 3))),
  );
}
