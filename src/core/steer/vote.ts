// Places rows from a few taught ones. No one method or preparation of the columns suits all tables, so several vote.
import { bestBy, combined, dot, range, sum } from '../arrays';
import { scaledPoints, type Preparation } from '../choose/space';
import { FEW_DIMENSIONS } from '../choose/policy';
import type { Points } from '../data/points';
import type { Prepared } from '../features/prepare';
import { scalingOf } from '../features/scaling';
import type { Steps } from '../job';
import { FORMS } from '../mixture/forms';
import { linksBetween } from '../neighbours/graph';
import { normalisedCut } from '../neighbours/merging';
import { spreadFrom } from '../neighbours/spreading';
import { rankPlanes } from '../wasm/blocks';
import type { Machine } from '../wasm/machine';
import { embedded, meanSquares, rowsLabelled, type Embedded } from './examples';
import { heldMemberships } from './held-mixture';

const PASSES = { shared: 8, own: 6 };
/** Each group's own covariance is learned along this many components. */
const OWN_SHAPE_COMPONENTS = 15;
/** The mixture of many shapes has this say, where the graph and the other mixture have 1 each. */
const OWN_SHAPES_SAY = 2;
/** The say of the second round, on the columns that matter, where the whole first round has 1. */
const SECOND_SAY = 0.6;
/** No column counts as more than this share explained by the groups, so that one alone cannot decide. */
const MAX_EXPLAINED = 0.9;
/** The graph alone decides if the mixture cuts this many times more of its edges, as it does across rings or spirals. */
const CUTS_ACROSS = 10;

/** For each group, a share of every row. */
export type Votes = Float64Array[];

const blended = (votes: Votes[], says = votes.map(() => 1)): Votes =>
  votes[0].map((_, j) =>
    combined(
      votes.map((own) => own[j]),
      says.map((say) => say / sum(says)),
    ),
  );

/** The directions from the middle, with the leading components turned down. Rows that differ only in size are alike there. */
function directionsOf(points: Points): Points {
  const squares = meanSquares(points);
  const evened = points.columns.map((column, k) => column.map((value) => value / (squares[k] + 0.002) ** 0.25));
  const lengths = points.weights.map((_, i) => Math.hypot(...evened.map((column) => column[i])) || 1);
  return { ...points, columns: evened.map((column) => column.map((value, i) => value / lengths[i])) };
}

/** Each centred column times the root of its ratio of the variance between the groups to that within them. */
function byRelevance(points: Points, votes: Votes): Points {
  const { columns, weights } = points;
  const masses = votes.map((own) => own.map((share, i) => share * weights[i]));
  const [sizes, squares] = [masses.map(sum), meanSquares(points)];
  const weighted = columns.map((column, k) => {
    const between = sum(masses.map((own, j) => dot(own, column) ** 2 / sizes[j] || 0)) / sum(sizes);
    const explained = Math.min(MAX_EXPLAINED, between / squares[k] || 0);
    const factor = Math.sqrt(explained / (1 - explained));
    return column.map((value) => value * factor);
  });
  return { columns: weighted, weights };
}

export class Voters {
  private constructor(
    private readonly machine: Machine,
    /** All the columns, under the first preparation. */
    private readonly scaled: Points,
    readonly spaces: Embedded[],
  ) {}

  static *of(machine: Machine, data: Prepared, points: Points, preparations: Preparation[]): Steps<Voters> {
    const scaled: Points[] = [];
    for (const { scale, transform } of preparations)
      scaled.push(yield* scaledPoints(machine, points, scalingOf(data, scale, transform)));
    const spaces: Embedded[] = [];
    for (const own of scaled) spaces.push(yield* embedded(machine, own));
    // In few dimensions, many groups lie in one direction.
    if (spaces[0].points.columns.length > FEW_DIMENSIONS)
      spaces.push(yield* embedded(machine, directionsOf(spaces[0].points)));
    return new Voters(machine, scaled[0], spaces);
  }

  /** `labels` is 0 for a row that is not taught, and every group has a taught row. */
  *vote(labels: Uint16Array, groups: number): Steps<Votes> {
    const first: Votes[] = [];
    for (const space of this.spaces) {
      const { votes, isClear } = yield* this.voteIn(space, labels, groups);
      if (isClear && space === this.spaces[0]) return votes;
      first.push(votes);
    }
    const votes = blended(first);
    const held = votes.map((own, j) => own.map((share, i) => (labels[i] ? Number(labels[i] === j + 1) : share)));
    const relevant = yield* embedded(this.machine, byRelevance(this.scaled, held));
    return blended([votes, (yield* this.voteIn(relevant, labels, groups)).votes], [1, SECOND_SAY]);
  }

  /** The names spread along the graph. That starts a mixture of one shared shape, and that one of many shapes. */
  private *voteIn({ points, graph }: Embedded, labels: Uint16Array, groups: number) {
    const { machine } = this;
    const winners = (votes: Votes): Uint16Array => rankPlanes(machine, votes).labels;
    const scores: Float64Array[] = [];
    for (const j of range(groups)) {
      yield;
      scores.push(spreadFrom(graph, rowsLabelled(labels, j + 1)));
    }
    const highest = Uint16Array.from(labels, (_, i) => bestBy(range(groups), (j) => scores[j][i]));
    const spread = scores.map((_, j) => Float64Array.from(highest, (own) => Number(own === j)));
    const from = (votes: Votes) => ({ groups, start: winners(votes) });
    const shared = heldMemberships(machine, points, labels, {
      ...from(spread),
      form: FORMS.tilted,
      passes: PASSES.shared,
    });
    yield;
    const leading = { ...points, columns: points.columns.slice(0, OWN_SHAPE_COMPONENTS) };
    const own = heldMemberships(machine, leading, labels, {
      ...from(shared),
      form: FORMS['own-tilted'],
      passes: PASSES.own,
    });
    const cutOf = (votes: Votes): number =>
      normalisedCut(
        linksBetween(
          graph,
          winners(votes).map((label, i) => labels[i] || label),
          groups,
        ),
      );
    const isClear = cutOf(own) > CUTS_ACROSS * cutOf(spread);
    return { votes: isClear ? spread : blended([spread, shared, own], [1, 1, OWN_SHAPES_SAY]), isClear };
  }
}
