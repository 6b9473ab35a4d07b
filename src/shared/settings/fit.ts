// The settings of a fit, in the order of the form.
import { MAX_CLUSTERS } from '@core/features/prepare';
import {
  capabilitiesOf,
  DISTANCES,
  EXTREME_RULES,
  FEW_VALUE_RULES,
  GROUP_SHAPES,
  METHODS,
  MISSING_RULES,
  missingRuleOf,
  SCALES,
  STARTS,
  STOP_RULES,
  TRANSFORMS,
  USUAL_RESTARTS,
  WEIGHTINGS,
  type Settings,
} from '@core/settings';
import { toRgb } from '../colors';
import { counted, figure } from '../wording/format';
import {
  DISTANCE_LABELS,
  METHOD_LABELS,
  METHOD_NAMES,
  SCALE_LABELS,
  SCALE_PHRASES,
  SHAPE_LABELS,
  SHAPE_PHRASES,
  START_LABELS,
  TRANSFORM_LABELS,
} from '../wording/labels';
import { z } from '../zod';
import { autoOr, isWhole, oneOf, whole } from './checks';
import { usualValues, type SettingTable } from './setting';

const METHOD_SOURCES = {
  fcm: 'Bezdek, 1981',
  adaptive: 'Ichihashi, Miyagishi and Honda, 2001',
  gk: 'Gustafson and Kessel, 1979',
  noise: 'Davé, 1991',
};
const START_PHRASES = {
  'kmeans++': 'k-means++',
  sorted: 'k-means++',
  farthest: 'farthest-point',
  random: 'random-membership',
};

const isCounting = ({ clusters }: Settings): boolean => clusters === 'auto';
const isSeeded = ({ centers }: Settings): boolean => centers === null;
const hasFuzziness = (settings: Settings): boolean => capabilitiesOf(settings).hasFuzziness;
/** The adaptive method has starts of its own. */
const hasRestarts = (settings: Settings): boolean => isSeeded(settings) && hasFuzziness(settings);

const TRANSFORM_SENTENCES = {
  auto: '',
  none: '',
  skewed: 'Skewed non-negative variables were replaced by their logarithms.',
  log: 'Non-negative variables were replaced by their logarithms.',
};

function shapeSentence({ shape, seed }: Settings): string {
  if (shape === 'auto') return '';
  return shape === 'free'
    ? `The clusters came from spectral clustering of a nearest-neighbour graph (seed ${seed}), and each was described by one or more Gaussian components.`
    : `The steps were those of a Gaussian mixture of ${SHAPE_PHRASES[shape]}, started from Ward’s tree and k-means (seed ${seed}).`;
}

const inlineCenter = (text: string): number[] =>
  /^\s*#[\da-f]{6}\s*$/i.test(text)
    ? toRgb(text.trim())
    : text.split(',').map((value) => (value.trim() ? Number(value) : NaN));

export const FIT_SETTINGS: SettingTable<Settings> = {
  clusters: {
    label: 'Clusters',
    schema: autoOr(`The cluster count must be auto or a whole number from 1 to ${MAX_CLUSTERS}`, (c) =>
      isWhole(c, 1, MAX_CLUSTERS),
    ),
    usual: 2,
    flag: { name: '--clusters', short: '-c', argument: 'count', help: `1 to ${MAX_CLUSTERS}, or auto` },
    control: { section: 'count', kind: 'number', hasStepper: true },
    sentence: ({ clusters, method }) =>
      method === 'auto'
        ? ''
        : `They were assigned to ${counted(Number(clusters), 'cluster')} by ${METHOD_NAMES[method]} (${METHOD_SOURCES[method]}).`,
    isAlwaysStated: true,
    resets: { centers: null },
  },
  minClusters: {
    label: 'Fewest clusters',
    schema: whole('The fewest clusters to try', 2, MAX_CLUSTERS),
    usual: 2,
    flag: { name: '--min-clusters', argument: 'count', help: 'the fewest that auto tries' },
    control: null,
    sentence: null,
    applies: isCounting,
  },
  maxClusters: {
    label: 'Most clusters',
    schema: autoOr(`The most clusters to try must be auto or a whole number from 2 to ${MAX_CLUSTERS}`, (c) =>
      isWhole(c, 2, MAX_CLUSTERS),
    ),
    usual: 'auto',
    flag: { name: '--max-clusters', argument: 'count', help: 'the most that auto tries' },
    control: null,
    sentence: null,
    applies: isCounting,
  },
  fuzziness: {
    label: 'Fuzziness',
    schema: autoOr(
      'Memberships are not defined at a fuzziness of 1 or less. It must be auto or a number above 1',
      (m) => m > 1,
    ),
    usual: 'auto',
    flag: { name: '--fuzziness', short: '-m', argument: 'm', help: 'a number above 1, or auto' },
    control: { section: 'main', kind: 'number' },
    sentence: ({ fuzziness }) => `The fuzziness was m = ${fuzziness}.`,
    applies: hasFuzziness,
  },
  scale: {
    label: 'Scaling',
    schema: oneOf('The scaling', ['auto', ...SCALES]),
    usual: 'auto',
    flag: { name: '--scale', argument: 'name', help: 'auto, none, z, balanced, range or robust' },
    control: { section: 'main', kind: 'choice', labels: { auto: 'Auto', ...SCALE_LABELS } },
    sentence: ({ scale }) => (scale === 'auto' ? '' : `The variables were ${SCALE_PHRASES[scale]}.`),
  },
  transform: {
    label: 'Logarithms',
    schema: oneOf('The transform', ['auto', ...TRANSFORMS]),
    usual: 'auto',
    before: 'none',
    flag: {
      name: '--transform',
      argument: 'name',
      help: 'auto, none, log for every amount, or skewed for those with a long tail',
    },
    control: { section: 'advanced', kind: 'choice', labels: { auto: 'Auto', ...TRANSFORM_LABELS } },
    sentence: ({ transform }) => TRANSFORM_SENTENCES[transform],
    only: 'table',
  },
  byShape: {
    label: 'By shape',
    schema: z.boolean(),
    usual: false,
    flag: { name: '--by-shape', help: 'standardise each row, so that curves are grouped by their shape' },
    control: { section: 'main', kind: 'switch', hint: 'Rows are curves' },
    sentence: ({ byShape }) =>
      byShape ? 'Each observation was first standardised to a mean of 0 and a deviation of 1.' : '',
    only: 'table',
  },
  method: {
    label: 'Look for',
    schema: oneOf('The method', ['auto', ...METHODS]),
    usual: 'auto',
    flag: {
      name: '--method',
      argument: 'name',
      help: 'auto, fcm (classic), adaptive for fitted shapes, gk for stretched groups, or noise for outliers',
    },
    control: {
      section: 'main',
      kind: 'choice',
      labels: { auto: 'Auto', ...METHOD_LABELS },
      hints: {
        adaptive: 'Clusters can differ in size, shape and tilt.',
        gk: 'Gustafson-Kessel: each cluster has its own shape and tilt.',
        noise: 'A noise cluster takes what is far from every centre.',
      },
    },
    sentence: null,
    isAlwaysStated: true,
    resets: { shape: 'auto', softness: 'auto' },
  },
  shape: {
    label: 'Shapes',
    schema: oneOf('The shape', ['auto', ...GROUP_SHAPES]),
    usual: 'auto',
    flag: { name: '--shape', argument: 'name', help: `for --method adaptive: auto, ${GROUP_SHAPES.join(', ')}` },
    control: { section: 'main', kind: 'choice', labels: { auto: 'Auto', ...SHAPE_LABELS } },
    sentence: shapeSentence,
    applies: (settings) => !hasFuzziness(settings),
  },
  softness: {
    label: 'Softness',
    schema: autoOr('The softness must be auto or a number from 1 up', (softness) => softness >= 1),
    usual: 'auto',
    flag: { name: '--softness', argument: 'number', help: 'for --method adaptive: 1 or more, where more is less sure' },
    control: { section: 'advanced', kind: 'number' },
    sentence: ({ softness }) =>
      softness === 'auto' || softness === 1
        ? ''
        : `The memberships were softened by a Kullback-Leibler weight of ${softness}.`,
    applies: (settings) => !hasFuzziness(settings),
  },
  extremes: {
    label: 'Extreme rows',
    schema: oneOf('The rule for extreme rows', ['auto', ...EXTREME_RULES]),
    usual: 'auto',
    flag: {
      name: '--extremes',
      argument: 'rule',
      help: 'auto, aside or keep: what becomes of single rows far beyond all others',
    },
    control: { section: 'advanced', kind: 'choice', labels: { auto: 'Auto', aside: 'Set aside', keep: 'Keep' } },
    sentence: ({ extremes }) =>
      extremes === 'aside'
        ? 'Isolated observations over twice as far from the middle as any other were set aside.'
        : '',
    only: 'table',
  },
  noiseDistance: {
    label: 'Outliers past',
    schema: autoOr('The noise distance must be auto or a number above 0', (delta) => delta > 0),
    usual: 'auto',
    flag: {
      name: '--noise-distance',
      argument: 'delta',
      help: 'for --method noise: a distance after scaling, or auto',
    },
    control: { section: 'main', kind: 'number' },
    sentence: ({ noiseDistance }) => `The noise distance was ${figure(Number(noiseDistance))}.`,
    applies: (settings) => capabilitiesOf(settings).hasNoiseCluster,
  },
  distance: {
    label: 'Distance',
    schema: oneOf('The distance', DISTANCES),
    usual: 'euclidean',
    flag: { name: '--distance', argument: 'name', help: 'euclidean, manhattan or chebyshev' },
    control: { section: 'main', kind: 'choice', labels: DISTANCE_LABELS },
    sentence: ({ method, distance }) =>
      capabilitiesOf({ method }).learnsDistances
        ? 'Each cluster had a distance of its own.'
        : `The distance was ${DISTANCE_LABELS[distance]}.`,
    applies: hasFuzziness,
    isAlwaysStated: true,
  },
  missing: {
    label: 'Missing cells',
    schema: oneOf('The rule for missing values', MISSING_RULES),
    usual: 'partial',
    flag: { name: '--missing', argument: 'rule', help: 'partial keeps rows with gaps; drop leaves them out' },
    control: { section: 'advanced', kind: 'choice', labels: { partial: 'Keep the row', drop: 'Drop the row' } },
    sentence: null,
    only: 'table',
    applies: (settings) => capabilitiesOf(settings).takesGaps,
  },
  fewValues: {
    label: 'Nearly empty rows',
    schema: oneOf('The rule for rows with few values', FEW_VALUE_RULES),
    usual: 'skip',
    before: 'keep',
    flag: {
      name: '--few-values',
      argument: 'rule',
      help: 'skip gives no cluster to rows with under a third of the usual values; keep clusters them',
    },
    control: { section: 'advanced', kind: 'choice', labels: { skip: 'No cluster', keep: 'Cluster them' } },
    sentence: null,
    only: 'table',
    applies: (settings) => missingRuleOf(settings) === 'partial',
  },
  weighting: {
    label: 'Weights are',
    schema: oneOf('The kind of weights', ['auto', ...WEIGHTINGS]),
    usual: 'auto',
    before: 'survey',
    flag: { name: '--weights-are', argument: 'kind', help: 'auto, counts of cases, or survey weights' },
    control: {
      section: 'advanced',
      kind: 'choice',
      labels: { auto: 'Auto', counts: 'Counts', survey: 'Survey weights' },
    },
    sentence: null,
    only: 'table',
  },
  centers: {
    label: 'Starting centres',
    schema: z
      .array(z.array(z.number('Each starting centre needs a number for every feature.')))
      .min(1)
      .max(MAX_CLUSTERS, `There can be ${MAX_CLUSTERS} starting centres at most.`)
      .nullable(),
    usual: null,
    flag: {
      name: '--start',
      argument: 'centres',
      help: 'starting centres, which set the count: "1,2;5,6", or "#aa7744;#ffffff"',
      read: (texts) => texts[texts.length - 1].split(';').map(inlineCenter),
      write: (centers) => [centers.map((center) => center.join(',')).join(';')],
    },
    control: null,
    sentence: ({ centers }) => (centers ? 'The fit started from given centres.' : ''),
  },
  init: {
    label: 'Start',
    schema: oneOf('The start', STARTS),
    usual: 'kmeans++',
    flag: {
      name: '--init',
      argument: 'name',
      help: 'kmeans++, sorted (the same, in any order of rows), farthest or random',
    },
    control: { section: 'advanced', kind: 'choice', labels: START_LABELS },
    sentence: ({ init, restarts, seed }) =>
      `The best of ${counted(restarts, `${START_PHRASES[init]} start`)} (seed ${seed}) was kept.`,
    applies: hasRestarts,
  },
  candidates: {
    label: 'Candidates',
    schema: whole('The number of candidates', 1, 100),
    usual: 5,
    flag: { name: '--candidates', argument: 'count', help: 'rows tried for each k-means++ centre' },
    control: { section: 'advanced', kind: 'number' },
    sentence: null,
    applies: (settings) => hasRestarts(settings) && ['kmeans++', 'sorted'].includes(settings.init),
  },
  restarts: {
    label: 'Restarts',
    schema: whole('The number of starts', 1, 1000),
    usual: USUAL_RESTARTS,
    flag: { name: '--restarts', argument: 'count', help: 'starts to try' },
    control: { section: 'advanced', kind: 'number' },
    sentence: null,
    applies: hasRestarts,
    isAlwaysStated: true,
  },
  seed: {
    label: 'Seed',
    schema: whole('The seed', 0, 2 ** 32 - 1),
    usual: 1,
    flag: { name: '--seed', argument: 'number', help: 'decides the random starts' },
    control: { section: 'advanced', kind: 'number' },
    sentence: null,
    applies: isSeeded,
    isAlwaysStated: true,
  },
  stop: {
    label: 'Stop when',
    schema: oneOf('The stop rule', STOP_RULES),
    usual: 'memberships',
    flag: { name: '--stop', argument: 'rule', help: 'memberships or centers' },
    control: {
      section: 'advanced',
      kind: 'choice',
      labels: { memberships: 'Memberships settle', centers: 'Centres settle' },
    },
    sentence: null,
    applies: hasFuzziness,
  },
  tolerance: {
    label: 'Tolerance',
    schema: autoOr('The tolerance must be auto or a number from 0 up', (tolerance) => tolerance >= 0),
    usual: 'auto',
    flag: { name: '--tolerance', argument: 'number', help: 'auto is 1e-5, or 1e-3 for centers; 0 runs to --max-iter' },
    control: { section: 'advanced', kind: 'number' },
    sentence: (settings) =>
      `It was set to stop once ${settings.stop === 'centers' && hasFuzziness(settings) ? 'no centre moved' : 'no membership changed'} by ${settings.tolerance} or more.`,
  },
  maxIterations: {
    label: 'Iteration limit',
    schema: whole('The iteration limit', 1, 1_000_000),
    usual: 4000,
    flag: { name: '--max-iter', argument: 'count', help: 'the most passes over the data' },
    control: { section: 'advanced', kind: 'number' },
    sentence: null,
  },
};

export const DEFAULT_SETTINGS = usualValues(FIT_SETTINGS);
