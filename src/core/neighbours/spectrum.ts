// The leading eigenvectors of a graph, by subspace iteration with Chebyshev filters (Zhou and Saad, 2007).
import { range } from '../arrays';
import type { Steps } from '../job';
import { seededRandom } from '../random';
import { GraphProduct, type Filter } from '../wasm/graph-product';
import { orthonormal, ritzPairs } from '../wasm/vectors';
import type { Graph } from './graph';

/** The largest value first. All lie between -1 and 1. */
export type Spectrum = { value: number; vector: Float64Array }[];

const SPARE_VECTORS = 4;
const ROUNDS = 4;
const MAX_DEGREE = 24;
/** A filter raises the first vector over the last by at most e to this power, so that rounding does not lose the last. */
const MAX_GROWTH = 8;

/** Damps the parts of a vector whose eigenvalues are under `cut`. */
function filterFor(cut: number): Filter {
  const [middle, radius] = [(cut - 1) / 2, (cut + 1) / 2];
  return { middle, radius, degree: Math.min(MAX_DEGREE, Math.ceil(MAX_GROWTH / Math.acosh((1 - middle) / radius))) };
}

export function* spectrumOf(graph: Graph, count: number): Steps<Spectrum> {
  const { machine, nodes } = graph;
  using product = new GraphProduct(graph);
  const random = seededRandom(0);
  let spectrum: Spectrum = range(Math.min(nodes, count + SPARE_VECTORS)).map(() => ({
    value: 0.5,
    vector: new Float64Array(nodes).map(() => random() - 0.5),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    const cut = Math.min(0.999, Math.max(-0.5, spectrum[spectrum.length - 1].value));
    yield;
    const vectors = spectrum.map(({ vector }) => vector);
    const basis = orthonormal(machine, product.times(vectors, filterFor(cut)));
    yield;
    spectrum = ritzPairs(machine, basis, product.times(basis));
  }
  return spectrum.slice(0, count);
}

/** Each node's place along the eigenvectors, scaled to length 1 (Ng, Jordan and Weiss, 2002). Groups are round there. */
export function embedding(spectrum: Spectrum): Float64Array[] {
  const squares = new Float64Array(spectrum[0].vector.length);
  for (const { vector } of spectrum) for (let i = 0; i < squares.length; i++) squares[i] += vector[i] ** 2;
  return spectrum.map(({ vector }) => vector.map((value, i) => value / Math.sqrt(squares[i]) || 0));
}
