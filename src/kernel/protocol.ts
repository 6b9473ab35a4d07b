// What the host and the kernel agree on. This file is both TypeScript and AssemblyScript.
//
// Memory layout. Rows lie in blocks of BLOCK_ROWS. A block is one strip of float64 for each column,
// then one strip of row weights:
//
//   block b: [column 0: 64 rows][column 1: 64 rows] ... [weights: 64 rows]
//
// A SIMD vector therefore holds two rows of one column. A missing value is NaN, and the rows that
// pad the last block have weight 0. Blocks are grouped into chunks by the shape of the data alone.
// Each chunk adds into its own slots (one vector each) and the chunks are merged in order,
// so the sums do not depend on which thread took which chunk.

export const BLOCK_ROWS = 64;
export const STRIP_BYTES = 512;
export const SLOT_BYTES = 16;
/** A long vector comes in whole tiles of this many. */
export const TILE_NUMBERS = 8;
/** The points of a map come in whole leaves of this many. */
export const LEAF_POINTS = 16;
/** A graph multiplies this many vectors at once. */
export const PANEL_VECTORS = 4;

/** The pass's fields: float64 numbers, in the order of `Field`. */
export const FIELDS_ADDRESS = 512;

/** A thread's scratch is this many strips, plus as many for each cluster and for each column. */
export const SCRATCH_STRIPS = 5;
export const SCRATCH_STRIPS_PER_CLUSTER = 4;
export const SCRATCH_STRIPS_PER_COLUMN = 2;

export enum Metric {
  Euclidean,
  Manhattan,
  Chebyshev,
  /** Squared length after undoing each cluster's lower triangular shape. */
  Shaped,
  /** For mixtures: as Shaped, where all clusters have the first one's shape and the centres have it undone. */
  SharedShape,
  /** For mixtures: each column's square over its variance. */
  Diagonal,
}

/** A row's membership weight for a centre is w u^m. Tasks that sum put J in slot 0, then `Width` slots a cluster. */
export enum Task {
  /**
   * Slots: membership weight times value for each column, then the membership weight behind each (one slot without
   * gaps).
   */
  Means,
  /**
   * As Means, with the membership weight of the values below the centre. Writes the membership weights to the output.
   */
  Sides,
  /** Slots: the first two of `Tally`. Writes the membership weights to the output. */
  MembershipWeights,
  /** Slots: membership weight, first moments about the centre, then the lower triangle of second moments. */
  Moments,
  /** Slots: those of `Tally`. It also does as Rank does. */
  Tally,
  /**
   * For `Width` centres, which are taken `Clusters` at a time. Slot: the weighted sum of plain distances to the centre.
   * It also writes each row's weighted sum of plain distances from each set of centres, a plane for each set.
   */
  TotalDistances,
  /** For one centre, whose membership weights are in the output. Slots: those of `Cost`. */
  ChebyshevCost,
  WriteDistances,
  WriteMemberships,
  /** Writes each row's two highest memberships, as ranking.ts says. */
  Rank,
  /** Adds the centres to each row's list of its `Width` nearest, which is in the output. */
  Nearest,
  /** Writes each row's dot product with each centre. Here and in Scatter, a gap counts as 0. */
  WriteProducts,
  /** Slots: w times that product times the value, for each column. */
  Scatter,
  /** Sets `Moved` once a membership differs by `Threshold` or more between two sets of centres. */
  Compare,
  /** Reads no rows: graph.ts says what it does. */
  Filter,
  /**
   * The tasks from here on are for mixtures, whose membership weight is w u. Slots: those of `Head`, then those of
   * `Order`.
   */
  MixtureSums,
  MixtureMemberships,
  MixtureRank,
  /** Writes each row's cost under each cluster. */
  MixtureCosts,
  MixtureCompare,
}

// A mixture's strips are its measured columns, then its coded ones, whose cells number a level from 1, with 0
// for a gap. A cost is -2 ln density. Each cluster is a record of float64:
//
//   [constant cost][centre][shape]
//
// A diagonal shape is the inverse variances and then their costs. Any other is the solver's triangle and then,
// if there are gaps, the inverse covariance. After the records comes a table for every LEVEL_CLUSTERS of them, with
// their costs side by side for each of the `Levels`, of which a gap is the first.

export const LEVEL_CLUSTERS = 4;

export enum Head {
  /** Minus the log-likelihood. */
  Objective,
  Entropy,
  Count,
}

/**
 * A cluster's slots are its membership weight, those named here, and from `LevelSlotsAt` the membership weight of each
 * level.
 */
export enum Order {
  /** Membership weight times value for each column. It needs whole rows. */
  First,
  /** The same, then times its square, then with gaps the membership weight behind each. */
  Squares,
  /** As for Task.Moments, with a gap at its expected value and spread. Without gaps, they are about the origin. */
  Products,
}

export enum Tally {
  MembershipWeight,
  WeightedDistance,
  Membership,
  SquaredMembership,
  /** w u log2 u */
  Information,
  Count,
}

export enum Cost {
  Exact,
  Smoothed,
  /** A lower bound on the least exact cost, valid where the gradient is zero. */
  Bound,
  Gradient,
}

export enum Field {
  Task,
  Metric,
  Columns,
  Clusters,
  HasGaps,
  Data,
  Rows,
  Blocks,
  ChunkBlocks,
  Centers,
  Shapes,
  OtherCenters,
  OtherShapes,
  /** m, or a mixture's softness. */
  Fuzziness,
  /** D of the noise cluster, or 0 for none. */
  Noise,
  Threshold,
  Moved,
  Width,
  Slots,
  SlotsBytes,
  Scratch,
  ScratchBytes,
  /** One plane of float64 for each cluster. */
  Output,
  PlaneBytes,
  Pages,
  Coded,
  RecordBytes,
  Levels,
  LevelSlotsAt,
  Order,
  /** As u16, the rows' cluster numbers from 1 that stand in for a mixture's memberships, or 0 for none. */
  Labels,
  /** The number of the first centre, where the centres come in several passes. */
  FirstCenter,
  /** For each centre, its weight and then the number of its set. The numbers start at 0 and rise by ones. */
  CenterSets,
  Nodes,
  Degree,
  Middle,
  Radius,
  Count,
}
