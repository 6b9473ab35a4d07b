// Whole commands on images.
import { bandedImage, photo, pixelSample, scratch, toLab } from '../inputs.js';
import { command, e1071, inTurns } from '../programs.js';
import { agree, cost, listed, race } from '../rows.js';

const SAMPLE_STRIDE = 97;

export const labelMap = (path, ...flags) =>
  command('segment', path, '-c', 6, '--labels', scratch('labels.png'), ...flags);

async function* labels() {
  const path = await photo(12);
  const job = { task: 'fit', clusters: 6, ...(await pixelSample(path, SAMPLE_STRIDE)) };
  const [own, sample] = inTurns([labelMap(path), (same) => e1071({ ...same, iterations: 100 })], job);
  const start = own.centers.map(toLab);
  const inHundreds = (values) => values.flat().map((value) => value / 100);
  agree(inHundreds(e1071({ ...job, start }).centers), inHundreds(start), 0.005);
  yield race('12-megapixel JPEG, c = 6, file to label map', '100x; 700 MB', own, {
    [`e1071, scaled up from one pixel in ${SAMPLE_STRIDE},`]: { seconds: SAMPLE_STRIDE * sample.seconds },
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
