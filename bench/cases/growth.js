// Ten times the work, in each direction.
import { bandedImage, copies, csv, photo, scratch } from '../inputs.js';
import { command, inTurns } from '../programs.js';
import { listed, ratio } from '../rows.js';
import { labelMap } from './images.js';

export function tenfold(work, ...programs) {
  const [from, to] = inTurns(programs, null, 1);
  const result = `${ratio(to.seconds, from.seconds)} time, ${ratio(to.peak, from.peak)} memory`;
  return [work, listed({ from, to }), result, 'at most 12x each'];
}

const table = (rows, columns, clusters) =>
  command('cluster', csv(rows, columns, clusters), '-c', clusters, '--out', scratch('out.csv'));

const batch = async (count) =>
  command('segment', copies(await photo(1), count), '-c', 6, '--out-dir', scratch(`batch-${count}`));

async function* growth() {
  yield tenfold('500,000 to 5,000,000 rows', table(5e5, 8, 8), table(5e6, 8, 8));
  yield tenfold('100 to 1,000 columns, 10,000 rows', table(1e4, 100, 8), table(1e4, 1000, 8));
  yield tenfold('8 to 80 clusters, 100,000 x 8', table(1e5, 8, 8), table(1e5, 8, 80));
  yield tenfold('10 to 100 megapixels', labelMap(await photo(10)), labelMap(await photo(100)));
  yield tenfold(
    '5 to 50 bands, 1 megapixel',
    labelMap(await bandedImage(1000, 5)),
    labelMap(await bandedImage(1000, 50)),
  );
  yield tenfold('3 to 30 images in a batch', await batch(3), await batch(30));
}

export const CASES = { growth };
