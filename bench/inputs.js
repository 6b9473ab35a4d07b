// Seeded inputs, made once in a temporary folder.
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { converter } from 'culori';
import { unzipSync, zipSync } from 'fflate';
import Vips from 'wasm-vips';
import writeWorkbook from 'write-excel-file/node';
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

/** The cells of a table as text, some rows at a time. Every call gives the same cells. */
function* cellBatches(rows, columns, clusters, decimals = 5) {
  const row = rowMaker(columns, clusters, 10);
  const batch = Math.ceil(500_000 / columns);
  for (let done = 0; done < rows; done += batch)
    yield times(Math.min(batch, rows - done), () => row().map((value) => value.toFixed(decimals)));
}

const header = (columns) => times(columns, (k) => `v${k + 1}`);

export function csv(rows, columns, clusters, decimals = 5) {
  const path = scratch(`${rows}-${columns}-${clusters}-${decimals}.csv`);
  if (existsSync(path)) return path;
  writeFileSync(path, `${header(columns)}\n`);
  for (const batch of cellBatches(rows, columns, clusters, decimals)) appendFileSync(path, `${batch.join('\n')}\n`);
  return path;
}

/** The same cells as `csv`, in a sheet as Excel writes it. A library supplies the other parts. */
export async function workbook(rows, columns, clusters) {
  const parts = unzipSync(await writeWorkbook([header(columns)]).toBuffer());
  const name = Object.keys(parts).find((part) => /worksheets\/\w+\.xml$/.test(part));
  const [start, end] = Buffer.from(parts[name]).toString().split('</sheetData>');
  const pieces = [Buffer.from(start)];
  let line = 1;
  const cell = (value, k) => `<c r="${String.fromCharCode(65 + k)}${line}"><v>${value}</v></c>`;
  for (const batch of cellBatches(rows, columns, clusters))
    pieces.push(Buffer.from(batch.map((cells) => `<row r="${++line}">${cells.map(cell).join('')}</row>`).join('')));
  const sheet = Buffer.concat([...pieces, Buffer.from(`</sheetData>${end}`)]);
  writeFileSync(scratch('book.xlsx'), zipSync({ ...parts, [name]: sheet }, { level: 1 }));
  return scratch('book.xlsx');
}

/** A folder with that many copies of a file. */
export function copies(path, count) {
  const own = scratch(`${count}-copies`);
  mkdirSync(own);
  for (let copy = 0; copy < count; copy++) copyFileSync(path, join(own, `${copy}-${basename(path)}`));
  return own;
}

export async function withVips(work) {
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

/** A square 16-bit TIFF of six stripes, each with a level of its own in every band, and noise. */
export async function bandedImage(side, bands) {
  const path = scratch(`${side}-${bands}.tif`);
  const { uniform } = generator(2);
  const levels = times(6, () => times(bands, () => 2000 + 40_000 * uniform()));
  const samples = new Uint16Array(side * side * bands).map(
    (_, at) => levels[Math.floor((6 * at) / (side * side * bands))][at % bands] + 2000 * uniform(),
  );
  await withVips(({ Image }) =>
    writeFileSync(path, Image.newFromMemory(samples, side, side, bands, 'ushort').tiffsaveBuffer()),
  );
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
