// Readers and writers that share no code with the product's.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { extractText, getDocumentProxy } from 'unpdf';

/** RFC 4180, as objects keyed by the header. */
export function readCsv(text, separator = ',') {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^"${separator}\\n]*))(${separator}|\\n)`, 'gy');
  const lines = [[]];
  for (const [, quoted, plain, end] of text.replace(/^\ufeff/, '').matchAll(cell)) {
    lines.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (end === '\n') lines.push([]);
  }
  const [header, ...rows] = lines.slice(0, -1);
  return rows.map((row) => Object.fromEntries(header.map((name, k) => [name, row[k]])));
}

/** Each pixel as RGBA, at the file's own depth. `levels` is the first channel alone. */
export function readPng(path) {
  const { width, height, data } = PNG.sync.read(readFileSync(path), { skipRescale: true });
  const levels = data.filter((_, at) => at % 4 === 0);
  return { width, height, levels: [...levels], pixel: (at) => [...data.subarray(4 * at, 4 * at + 4)] };
}

const COLOR_TYPES = { 1: 0, 2: 4, 3: 2, 4: 6 };

/** `colorAt` gives one to four samples: grey, grey and alpha, RGB or RGBA. */
export function png(width, height, colorAt, bitDepth = 8) {
  const pixels = Array.from({ length: width * height }, (_, at) => colorAt(at % width, Math.floor(at / width)));
  const data = Buffer.from((bitDepth === 16 ? Uint16Array : Uint8ClampedArray).from(pixels.flat()).buffer);
  const bands = pixels[0].length;
  const colorType = COLOR_TYPES[bands];
  const options = { bitDepth, colorType, inputColorType: colorType, inputHasAlpha: bands % 2 === 0 };
  return PNG.sync.write({ width, height, data }, options);
}

/** Each page's text, and its size in points. */
export async function readPdf(path) {
  const pdf = await getDocumentProxy(new Uint8Array(readFileSync(path)));
  const { text } = await extractText(pdf);
  return Promise.all(text.map(async (words, i) => ({ text: words, size: (await pdf.getPage(i + 1)).view.slice(2) })));
}
