import { Field, PANEL_VECTORS, Task } from '@kernel/protocol';
import type { Region } from './heap';
import type { Machine } from './machine';

/** The matrix D^(-1/2) W D^(-1/2) of a graph, where W has the strengths and D the degrees. */
export interface NormalisedGraph {
  machine: Machine;
  /** For one node after another, the same number of its nearest others. An edge counts in both directions. */
  neighbours: Uint32Array;
  /** The strengths over the roots of both ends' degrees. The background joins two nodes by the product of their entries. */
  normalised: { strengths: Float64Array; background: Float64Array };
}

/** Chebyshev's polynomial of this degree, which is small within `radius` of `middle` and grows fast beyond. */
export interface Filter {
  degree: number;
  middle: number;
  radius: number;
}

/** A normalised graph, loaded into the kernel to multiply vectors. */
export class GraphProduct implements Disposable {
  private readonly machine: Machine;
  private readonly nodes: number;
  private readonly edges: number;
  private readonly region: Region;

  constructor({ machine, neighbours, normalised: { strengths, background } }: NormalisedGraph) {
    const [nodes, edges] = [background.length, neighbours.length];
    [this.machine, this.nodes, this.edges] = [machine, nodes, edges];
    this.region = machine.reserve(nodes + 2 * edges);
    const numbers = machine.view(this.region.address, nodes + edges);
    numbers.set(background);
    numbers.set(strengths, nodes);
    new Uint32Array(numbers.buffer, this.region.address + numbers.byteLength, edges).set(neighbours);
  }

  [Symbol.dispose](): void {
    this.region[Symbol.dispose]();
  }

  /** The matrix, or a polynomial of it, times each vector. */
  times(
    vectors: Float64Array[],
    { degree, middle, radius }: Filter = { degree: 1, middle: 0, radius: 1 },
  ): Float64Array[] {
    const { machine, nodes, edges } = this;
    const { fields } = machine;
    const panels = Math.ceil(vectors.length / PANEL_VECTORS);
    const length = panels * PANEL_VECTORS * nodes;
    using space = machine.reserve(4 * length);
    const held = machine.view(space.address, length).fill(0);
    vectors.forEach((vector, k) => held.set(vector, k * nodes));
    fields[Field.Task] = Task.Filter;
    fields[Field.Data] = this.region.address;
    fields[Field.Output] = space.address;
    fields[Field.Scratch] = space.address + 8 * length;
    fields[Field.Nodes] = nodes;
    fields[Field.Width] = edges / nodes;
    fields[Field.Degree] = degree;
    fields[Field.Middle] = middle;
    fields[Field.Radius] = radius;
    machine.runChunks(panels, (panels * degree * edges) / 16);
    return vectors.map((_, k) => held.slice(k * nodes, (k + 1) * nodes));
  }
}
