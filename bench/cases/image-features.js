// Teaching, objects, regions and light.
import { photo, scratch } from '../inputs.js';
import { command, inTurns, plainCommand, pythonScript } from '../programs.js';
import { agree, cost } from '../rows.js';
import { coffeeStrokes, levelsIn, touchingDiscs, wells } from '../scenes.js';
import { tenfold } from './growth.js';
import { labelMap } from './images.js';

/** Two learners part the unpainted pixels differently. By chance they would agree on about half. */
const MIN_AGREEMENT = 0.75;

async function* taught() {
  const [path, strokes] = [await photo(12), await coffeeStrokes(12, 27)];
  const [model, own, theirs] = ['taught.json', 'taught.png', 'forest.png'].map(scratch);
  const teach = (painted) => plainCommand('segment', path, '--teach', painted, '--out', model);
  const more = tenfold('27 to 270 strokes, 12 megapixels', teach(strokes), teach(await coffeeStrokes(12, 270)));
  teach(strokes)();
  const [Sfumato] = inTurns([plainCommand('predict', model, path, '--labels', own)]);
  const forest = pythonScript('forest', path, strokes, theirs)();
  const [ours, others] = [await levelsIn(own), await levelsIn(theirs)];
  const agreement = ours.reduce((same, label, pixel) => same + Number(label === others[pixel]), 0) / ours.length;
  if (agreement < MIN_AGREEMENT) throw new Error(`Only ${agreement} of the labels are the forest's.`);
  yield cost('12 megapixels under a taught model', 'at most 0.1x', { Sfumato, forest });
  yield more;
}

async function* objects() {
  const separate = async (count, ...flags) =>
    command('segment', await touchingDiscs(count), '-c', 2, '--background', 1, '--split-objects', ...flags);
  const [Sfumato, watershed] = inTurns([
    await separate(20_000),
    pythonScript('watershed', await touchingDiscs(20_000), 5),
  ]);
  agree([Sfumato.classes[0].objects, watershed.objects], [20_000, 20_000], 0.01);
  yield cost('Separating 20,000 objects', 'at most 0.5x', { Sfumato, 'scikit-image': watershed });
  const listed = ['--objects', scratch('objects.csv')];
  yield tenfold(
    '2,000 to 20,000 objects, measured',
    await separate(2000, ...listed),
    await separate(20_000, ...listed),
  );
  const byRegion = (count) => separate(20_000, ...wells(count), '--by-region', ...listed);
  yield tenfold('100 to 1,000 regions, 20,000 objects', await byRegion(100), await byRegion(1000));
}

async function* light() {
  const [path, model] = [await photo(12), scratch('clusters.json')];
  command('segment', await photo(1), '-c', 6, '--out', model)();
  const [plain, flattened, matched, reported] = inTurns([
    labelMap(path),
    labelMap(path, '--flatten'),
    command('predict', model, path, '--match-exposure', '--labels', scratch('labels.png')),
    labelMap(path, '--out', scratch('report.html')),
  ]);
  yield cost('The photo under even light', 'at most 2x', { flattened, 'label map': plain });
  yield cost("The photo at a model's exposure", 'none', { matched, 'label map': plain });
  yield cost('The photo with its report', 'none', { report: reported, 'label map': plain });
}

export const CASES = { taught, objects, light };
