// The words for each choice, the same in the window, the terminal and the report.
import type { IndexName } from '@core/measures/validity';

export const DISTANCE_LABELS = { euclidean: 'Euclidean', manhattan: 'Manhattan', chebyshev: 'Chebyshev' };

export const METHOD_LABELS = { fcm: 'Round groups', gk: 'Stretched groups', noise: 'Groups among outliers' };

export const METHOD_NAMES = {
  fcm: 'fuzzy c-means',
  gk: 'Gustafson-Kessel fuzzy clustering',
  noise: 'fuzzy c-means with a noise cluster',
};

export const SCALE_LABELS = {
  none: 'Original units',
  z: 'Z-scores (standardised)',
  range: 'Range (0 to 1)',
  robust: 'Robust (quartiles)',
};

export const SCALE_PHRASES = {
  none: 'kept in their original units',
  z: 'standardised',
  range: 'scaled by their ranges',
  robust: 'scaled by their interquartile ranges',
};

export const START_LABELS = { 'kmeans++': 'k-means++', farthest: 'Farthest point', random: 'Random memberships' };

export const INDEX_LABELS: Record<IndexName, { name: string; short: string; reading: string }> = {
  modifiedPartitionCoefficient: {
    name: 'Modified partition coefficient',
    short: 'Modified PC',
    reading: 'How clear-cut the memberships are, from 0 (all equal) to 1 (all certain). Higher is better.',
  },
  partitionCoefficient: {
    name: 'Partition coefficient',
    short: 'PC',
    reading: 'The same without allowing for the count, so it favours few clusters. Higher is better.',
  },
  partitionEntropy: {
    name: 'Partition entropy',
    short: 'Entropy',
    reading: 'How much doubt is left; 0 means none. Lower is better.',
  },
  xieBeni: {
    name: 'Xie-Beni',
    short: 'Xie-Beni',
    reading: 'Spread within clusters over the gap between the closest two. Lower is better.',
  },
  fukuyamaSugeno: {
    name: 'Fukuyama-Sugeno',
    short: 'Fukuyama-Sugeno',
    reading:
      'Spread within clusters less the spread between them. Lower is better; compare only on the same data and scaling.',
  },
  fuzzySilhouette: {
    name: 'Fuzzy silhouette',
    short: 'Silhouette',
    reading: 'How much nearer members are to their own cluster than to the next. Above 0.5 is good, below 0.25 weak.',
  },
};

export const INDEX_ORDER = Object.keys(INDEX_LABELS) as IndexName[];

export type Criterion = IndexName | 'merit';

/** What counts are compared by: our own score, then the indices. */
export const CRITERION_LABELS = {
  merit: {
    name: 'Overall score',
    short: 'Overall',
    reading: 'How clear-cut the memberships are, with a bonus where the groups clearly separate. Higher is better.',
  },
  ...INDEX_LABELS,
};

export const CRITERIA = Object.keys(CRITERION_LABELS) as Criterion[];
