// Seeded images of objects, and strokes and regions to go with them.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { generator, times } from '../tests/support/data.js';
import { scratch, withVips } from './inputs.js';

const [CELL_WIDTH, CELL_HEIGHT] = [40, 30];

/** A grey PNG. `draw` fills its levels, which start at 0. */
async function greyFile(name, width, height, draw) {
  const path = scratch(name);
  if (existsSync(path)) return path;
  const levels = new Uint8Array(width * height);
  draw(levels);
  await withVips(({ Image }) =>
    writeFileSync(path, Image.newFromMemory(levels, width, height, 1, 'uchar').pngsaveBuffer({ compression: 1 })),
  );
  return path;
}

export const levelsIn = (path) => withVips(({ Image }) => Image.newFromBuffer(readFileSync(path)).writeToMemory());

/** Bright discs on a dark, noisy ground, in overlapping pairs. 20,000 of them fill 4,000 x 3,000 pixels. */
export function touchingDiscs(count) {
  const { uniform } = generator(3);
  const [across, down] = [100, count / 200];
  const width = across * CELL_WIDTH;
  return greyFile(`${count}-discs.png`, width, down * CELL_HEIGHT, (levels) => {
    for (let cell = 0; cell < across * down; cell++) {
      const [radius, angle] = [8 + 2 * uniform(), uniform() - 0.5];
      const [dx, dy] = [0.8 * radius * Math.cos(angle), 0.8 * radius * Math.sin(angle)];
      const corner = Math.floor(cell / across) * CELL_HEIGHT * width + (cell % across) * CELL_WIDTH;
      for (let row = 0; row < CELL_HEIGHT; row++)
        for (let column = 0; column < CELL_WIDTH; column++) {
          const [x, y] = [column + 0.5 - CELL_WIDTH / 2, row + 0.5 - CELL_HEIGHT / 2];
          const isInside = Math.min((x - dx) ** 2 + (y - dy) ** 2, (x + dx) ** 2 + (y + dy) ** 2) < radius ** 2;
          levels[corner + row * width + column] = (isInside ? 170 : 40) + 30 * uniform();
        }
    }
  });
}

/** Flags that draw ellipses in a grid over 4,000 x 3,000 pixels. */
export function wells(count) {
  const across = Math.ceil(Math.sqrt(count));
  const corner = (column, row) => [(4000 * column) / across, (3000 * row) / across].map(Math.round);
  return times(count, (i) => {
    const [column, row] = [i % across, Math.floor(i / across)];
    return ['--draw', `include ellipse ${corner(column, row)} ${corner(column + 1, row + 1)}`];
  }).flat();
}

/** Boxes of the coffee sample, which is 600 x 400, that lie within its table, its saucer, and its cup and coffee. */
const COFFEE_PARTS = [
  [
    [490, 20, 590, 390],
    [10, 150, 70, 380],
    [120, 30, 190, 55],
  ],
  [
    [95, 170, 170, 270],
    [415, 160, 460, 280],
    [200, 330, 330, 370],
  ],
  [
    [230, 115, 340, 180],
    [235, 35, 340, 85],
    [350, 70, 385, 130],
  ],
];

/** Strokes of 30 x 3 pixels on the photo of that size, which go to its three classes in turn. */
export function coffeeStrokes(megapixels, count) {
  const { uniform } = generator(4);
  const scale = Math.sqrt(megapixels / 0.24);
  const [width, height] = [600, 400].map((length) => Math.round(scale * length));
  return greyFile(`${megapixels}-${count}-strokes.png`, width, height, (levels) => {
    for (let stroke = 0; stroke < count; stroke++) {
      const [left, top, right, bottom] = COFFEE_PARTS[stroke % 3][Math.floor(stroke / 3) % 3];
      const x = Math.floor(scale * left + uniform() * (scale * (right - left) - 30));
      const y = Math.floor(scale * (top + uniform() * (bottom - top)));
      for (let row = y; row < y + 3; row++) levels.fill(1 + (stroke % 3), row * width + x, row * width + x + 30);
    }
  });
}
