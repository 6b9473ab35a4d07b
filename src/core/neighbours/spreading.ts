// Spreads what is known of a few nodes along the edges of a graph.
import { addScaled, dot } from '../arrays';
import { GraphProduct } from '../wasm/graph-product';
import type { Graph } from './graph';

const MAX_STEPS = 100;
const TOLERANCE = 1e-4;

/**
 * How much more often than usual a random walk from `seeds` visits each node. It starts at each seed with an equal
 * chance, and only the graph's background draws it away. This is Poisson learning (Calder and others, 2020), whose
 * values do not flatten out when the seeds are few.
 */
export function spreadFrom(graph: Graph, seeds: ArrayLike<number>): Float64Array {
  const { nodes, roots } = graph;
  const residual = new Float64Array(nodes);
  for (let at = 0; at < seeds.length; at++) residual[seeds[at]] += 1 / roots[seeds[at]] / seeds.length;
  addScaled(residual, -dot(residual, roots) / dot(roots, roots), roots);
  // Conjugate gradients on the normalised Laplacian.
  using product = new GraphProduct(graph);
  const [found, direction] = [new Float64Array(nodes), residual.slice()];
  const first = dot(residual, residual);
  for (let step = 0, square = first; step < MAX_STEPS && square > TOLERANCE ** 2 * first; step++) {
    const [image] = product.times([direction]);
    for (let i = 0; i < nodes; i++) image[i] = direction[i] - image[i];
    const length = square / dot(direction, image);
    addScaled(found, length, direction);
    addScaled(residual, -length, image);
    const next = dot(residual, residual);
    for (let i = 0; i < nodes; i++) direction[i] = residual[i] + (next / square) * direction[i];
    square = next;
  }
  return found.map((value, i) => value / roots[i]);
}

/** Each node's edges in both directions, without the background. */
export function edgesOf({ nodes, neighbours, strengths }: Graph): { to: number; strength: number }[][] {
  const edges = Array.from({ length: nodes }, (): { to: number; strength: number }[] => []);
  const count = neighbours.length / nodes;
  neighbours.forEach((to, at) => {
    const from = Math.floor(at / count);
    edges[from].push({ to, strength: strengths[at] });
    edges[to].push({ to: from, strength: strengths[at] });
  });
  return edges;
}
