// Whole commands on images.
import { bandedImage, photo, pixelSample, scratch, toLab } from '../inputs.js';
import { command, e1071, inTurns, plainCommand, pythonScript } from '../programs.js';
import { agree, cost, listed } from '../rows.js';

const SAMPLE_STRIDE = 97;

export const labelMap = (path, ...flags) =>
  command('segment', path, '-c', 6, '--labels', scratch('labels.png'), ...flags);

async function* labels() {
  const path = await photo(12);
  const [Sfumato, rival] = inTurns([
    plainCommand('segment', path, '-c', 6, '--labels', scratch('labels.png')),
    pythonScript('pillow_kmeans', path, 6, SAMPLE_STRIDE, scratch('k-means.png')),
  ]);
  // Hard k-means has other centres, so ours are checked by e1071, which must leave them where they are.
  const start = labelMap(path)().centers.map(toLab);
  const job = { task: 'fit', clusters: 6, start, ...(await pixelSample(path, SAMPLE_STRIDE)) };
  const inHundreds = (values) => values.flat().map((value) => value / 100);
  agree(inHundreds(e1071(job).centers), inHundreds(start), 0.005);
  yield cost('12-megapixel JPEG, c = 6, file to label map', 'at most 0.6x; 700 MB', {
    Sfumato,
    'Pillow and k-means': rival,
  });
}

async function* measurements() {
  const path = await photo(12);
  const classes = ['--class', 'Cup=1,2', '--background', 6, '--objects', scratch('objects.csv'), '--min-object', 50];
  const variants = [[], ['--smooth'], ['--layers', scratch('masks')], classes];
  const [plain, smoothed, masks, objects] = inTurns(variants.map((flags) => labelMap(path, ...flags)));
  yield cost('The same photo, smoothed', 'at most 3x', { smoothed, 'label map': plain });
  yield cost('The same photo, with all its masks', 'at most 4x', { masks, 'label map': plain });
  yield cost('The same photo, with classes and objects', 'at most 2x', { objects, 'label map': plain });
}

async function* bands() {
  const [own] = inTurns([labelMap(await bandedImage(4000, 6))], null, 1);
  yield [
    '4,000 x 4,000 pixels in six 16-bit bands',
    listed({ Sfumato: own }),
    `${Math.round(own.peak / 1e6)} MB`,
    '1,500 MB',
  ];
}

export const CASES = { labels, measurements, bands };
