// Every threshold of the automatic choices, with its reason. The weights are fitted, by
// `npm run bench -- weights FOLDER`. Constants that only bound the effort of a search stand beside that search.

/**
 * Between groupings of one count. decide.ts says what each term is. The silhouette counts against a grouping, to
 * offset the agreement of the many round witnesses.
 */
export const GROUPING_WEIGHTS = { agreement: 73, silhouette: -100, cut: -38, isLikeliest: 5, fit: 12, isFree: -3.2 };

/** Between counts. */
export const COUNT_WEIGHTS = {
  eigengap: 12,
  agreement: 34,
  shortfall: -12,
  pieces: -82,
  fit: 8.2,
  separability: 2.4,
  normalShortfall: -11,
};

/** Of the share of rows that are not with their class. */
export const DOUBT_WEIGHTS = { cut: 0.36, dissent: 1.1 };

/** Scores this far apart differ in their support by a factor of e. */
export const SCORE_UNIT = 5;

// Counts

/** Counts up to this one are always tried, and bear witness. Few tables have more groups. */
export const USUAL_MAX_CLUSTERS = 10;
/** Above this count, the compared rows are too few to tell shapes apart. */
export const MAX_MIXTURE_CLUSTERS = 100;
/** A cluster of fewer rows is a few stray ones, and fits them whatever the data. */
export const MIN_CLUSTER_ROWS = 2.5;
/** A count is looked at unasked, and a row is taken for a group of its own, only with this many rows to a cluster. */
export const ROWS_PER_CLUSTER = 5;
/** With fewer rows, shapes cannot be learned, and the lack of a valley proves nothing. */
export const FEW_ROWS = 50;

// Columns

/** With more amounts than this, covariances cost too much, and principal components stand in for them. */
export const MAX_COLUMNS = 40;
/** A covariance needs this many rows for each column, and a principal component twice as many. */
export const ROWS_PER_COLUMN = 4;
/** Later components are mostly noise. */
export const MAX_COMPONENTS = 20;
/** Distances need no covariance, so they can use more of them. */
export const MAX_DISTANCE_COMPONENTS = 30;
/** A few columns are taken to share a unit only if no deviation is over this many times another. */
export const ALIKE_SPREAD = 2.5;
/** A column with this many times the usual deviation would decide alone. */
export const UNEVEN_SPREAD = 5;

// Mixtures

/** The share of the memberships' entropy that is taken off the likelihood. All of it would merge groups that overlap. */
export const ENTROPY_WEIGHT = 0.5;
/** Each cluster's own full covariance needs this many rows for each column. */
export const ROWS_PER_FULL_COLUMN = 1.5;
/** A model of a graph's groups gets more components until it puts this share of the membership where the graph does. */
export const FAITHFUL = 0.985;

// The graph

export const GRAPH = {
  /** Enough to keep a thin group in one piece. */
  neighbours: 20,
  /** Each further neighbour counts this much less, so that a small group is not drowned by rows outside it. */
  fading: 0.15,
  /** A row's own scale is the distance to this neighbour. So a far group shows if it has more rows than this. */
  scaleNeighbour: 5,
  /** This share of the strength joins all pairs, so that a few stray rows do not pass for a group. */
  background: 0.01,
};

// Groups, or one cloud

/** A valley holds at most this share of the rows of the lower peak beside it. */
export const VALLEY_DEPTH = 0.7;
/** In standard errors. Chance made none so deep in generated clouds of 100 to 1,500 rows and 1 to 40 columns. */
export const VALLEY_ERRORS = 3.7;
/** Two groups do not touch if the edges between them are worth less than this many rows. A cut through a line has twice as many. */
export const TOUCHING_ROWS = 0.15;
/** Rows lie along thin curves if ten pieces of the graph still lose under this share of their edges. */
export const THIN_CUT = 0.06;
/** In more dimensions than this, any two pieces of a thin curve seem to have a valley between them. A noisy curve spreads in fewer. */
export const FEW_DIMENSIONS = 3;
/** The graph of a day's readings, which is one long chain, has no eigengap this wide. */
export const CLEAR_EIGENGAP = 0.3;
/** Pieces of a chain that lose more of their edges than this lie side by side, and not end to end. */
export const LENGTHWISE_CUT = 0.25;
/** A model explains the rows if more clusters lose this share of their BIC penalty. One more may win nothing by chance. */
export const EXPLAINED = 0.6;
export const FURTHER_CLUSTERS = 2;
/** Where one value fills this share of a column, a mixture gains from the ties alone. */
export const COARSE_TIES = 0.1;
/** Any straight cut through a normal cloud is more separable than this. The parts of a core and its halo are less. */
export const MIN_SEPARABILITY = 2 / 3;
/** Stretched clusters that cross have no valley, but gain this much log-likelihood for each row over one cloud. */
export const CROSSING_GAIN = 0.2;
/** People can act on only a few segments, and on none that is tiny. */
export const MAX_SEGMENTS = 6;
export const MIN_SEGMENT_SHARE = 0.05;

// What is shown

/** Witnesses cannot tell apart groupings that all have this adjusted Rand index with one another, and are not asked. */
export const UNANIMOUS = 0.98;
/** Two fits have the same groups at this adjusted Rand index. */
export const SAME_GROUPS = 0.95;
/** They are really different under this one. */
export const OTHER_GROUPS = 0.8;
/** In setting how sure a result is, a grouping has a say by this power of its support, so that losers are heard too. */
export const SAY = 0.2;
/** A grouping came close if it has this share of the winner's support. */
export const CLOSE = 0.25;
/** A later scaling or m of a classic fit must do better by this much, so that the plainer one keeps a near tie. */
export const CLEARLY_BETTER = 0.1;
/** In an image, this m finds small patches of colour that a fuzzier fit swallows. */
export const CRISP_FUZZINESS = 1.1;
