// The nearest-neighbour graph of weighted points. Its edges have a total strength of 1.
import { sum } from '../arrays';
import type { Dataset } from '../wasm/dataset';
import type { NormalisedGraph } from '../wasm/graph-product';

export interface GraphRule {
  neighbours: number;
  /** The logarithm of an edge's strength falls by this much for each nearer neighbour. */
  fading: number;
  /** It also falls where the edge is long beside the distances from both its ends to this neighbour. */
  scaleNeighbour: number;
  /** The strength that is spread over all pairs. */
  background: number;
}

export interface Graph extends NormalisedGraph {
  nodes: number;
  /** In how many directions the points spread around a typical one, from how fast its neighbours get further. */
  dimension: number;
  strengths: Float64Array;
  /** The root of each node's degree. */
  roots: Float64Array;
}

function overRoots(strengths: Float64Array, neighbours: Uint32Array, roots: Float64Array): Float64Array {
  const count = neighbours.length / roots.length;
  const divided = new Float64Array(strengths.length);
  for (let i = 0, at = 0; i < roots.length; i++)
    for (const end = at + count; at < end; at++) divided[at] = strengths[at] / roots[i] / roots[neighbours[at]];
  return divided;
}

export function graphOf(dataset: Dataset, rule: GraphRule): Graph {
  const { rows: nodes, weights } = dataset;
  const count = Math.min(rule.neighbours, nodes - 1);
  const { rows, squares } = dataset.nearestRows(count + 1);
  const scaleOf = (i: number): number => squares[i * (count + 1) + Math.min(rule.scaleNeighbour, count)];
  const total = sum(weights);
  const shares = weights.map((weight) => weight / total);
  const neighbours = new Uint32Array(nodes * count);
  const strengths = new Float64Array(nodes * count);
  const degrees = shares.map((share) => 2 * rule.background * share);
  for (let i = 0; i < nodes; i++) {
    const own = strengths.subarray(i * count, (i + 1) * count);
    for (let rank = 0, at = i * (count + 1); rank < count; at++) {
      const other = rows[at];
      if (other === i) continue;
      const length = squares[at] / (4 * Math.max(scaleOf(i), scaleOf(other))) || 0;
      neighbours[i * count + rank] = other;
      own[rank] = shares[other] * Math.exp(-rule.fading * rank++ - length);
    }
    const factor = shares[i] / sum(own);
    for (let rank = 0; rank < count; rank++) {
      own[rank] *= factor;
      degrees[i] += own[rank];
      degrees[neighbours[i * count + rank]] += own[rank];
    }
  }
  const roots = degrees.map(Math.sqrt);
  const normalised = {
    strengths: overRoots(strengths, neighbours, roots),
    background: shares.map((share, i) => (Math.sqrt(2 * rule.background) * share) / roots[i]),
  };
  const growths = shares.map((_, i) => squares[i * (count + 1) + count] / scaleOf(i) || 1).sort();
  const dimension = (2 * Math.log(count / rule.scaleNeighbour)) / Math.log(growths[nodes >> 1]);
  return { machine: dataset.machine, nodes, dimension, neighbours, strengths, roots, normalised };
}

function addOutward({ nodes, neighbours, strengths }: Graph, labels: Uint16Array, outward: Float64Array[]): void {
  const count = neighbours.length / nodes;
  for (let i = 0, at = 0; i < nodes; i++) {
    const label = labels[i];
    const own = outward[label - 1];
    // Most edges stay inside, and adding them up in memory would make each wait for the last.
    let inside = own[label - 1];
    for (const end = at + count; at < end; at++) {
      const other = labels[neighbours[at]];
      if (other === label) inside += strengths[at];
      else own[other - 1] += strengths[at];
    }
    own[label - 1] = inside;
  }
}

/** The strength of the edges between each pair of groups, without the background. Labels start at 1. */
export function linksBetween(graph: Graph, labels: Uint16Array, groups: number): Float64Array[] {
  const outward = Array.from({ length: groups }, () => new Float64Array(groups));
  addOutward(graph, labels, outward);
  return outward.map((own, a) => own.map((strength, b) => strength + outward[b][a]));
}
