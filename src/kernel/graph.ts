// A Chebyshev polynomial of a normalised graph, times vectors. A chunk is a panel of PANEL_VECTORS, which lie side by
// side for one node after another, so that an edge is read once for them all.
//
// The data is each node's background, then each edge's strength, then as u32 each edge's far node. The output holds the
// vectors one after another, and the scratch has room for three times as many.
import { number, whole } from './pass';
import { Field, PANEL_VECTORS } from './protocol';
import { addProduct, fill } from './strips';

const NODE_BYTES: usize = 8 * PANEL_VECTORS;

/** The background joins two nodes by the product of their entries. */
function spread(background: usize, nodes: usize, panel: usize, out: usize): void {
  let low = f64x2.splat(0);
  let high = low;
  for (let i: usize = 0; i < nodes; i++) {
    const entry = v128.load64_splat(background + 8 * i);
    low = addProduct(low, entry, v128.load(panel + i * NODE_BYTES));
    high = addProduct(high, entry, v128.load(panel + i * NODE_BYTES, 16));
  }
  for (let i: usize = 0; i < nodes; i++) {
    const entry = v128.load64_splat(background + 8 * i);
    v128.store(out + i * NODE_BYTES, f64x2.mul(low, entry));
    v128.store(out + i * NODE_BYTES, f64x2.mul(high, entry), 16);
  }
}

/** Each edge counts in both directions. */
function addEdges(strength: usize, far: usize, count: usize, node: usize, panel: usize, out: usize): void {
  const ownLow = v128.load(panel + node);
  const ownHigh = v128.load(panel + node, 16);
  let low = f64x2.splat(0);
  let high = low;
  for (const end = far + 4 * count; far < end; far += 4, strength += 8) {
    const other = <usize>load<u32>(far) * NODE_BYTES;
    const edge = v128.load64_splat(strength);
    low = addProduct(low, edge, v128.load(panel + other));
    high = addProduct(high, edge, v128.load(panel + other, 16));
    v128.store(out + other, addProduct(v128.load(out + other), edge, ownLow));
    v128.store(out + other, addProduct(v128.load(out + other, 16), edge, ownHigh), 16);
  }
  v128.store(out + node, f64x2.add(v128.load(out + node), low));
  v128.store(out + node, f64x2.add(v128.load(out + node, 16), high), 16);
}

function multiplyByGraph(nodes: usize, panel: usize, out: usize): void {
  const count = whole(Field.Width);
  const strengths = whole(Field.Data) + 8 * nodes;
  const far = strengths + 8 * nodes * count;
  spread(whole(Field.Data), nodes, panel, out);
  for (let i: usize = 0; i < nodes; i++)
    addEdges(strengths + 8 * i * count, far + 4 * i * count, count, i * NODE_BYTES, panel, out);
}

/** The recurrence, which puts the next term in place of the one before. */
function advance(before: usize, now: usize, product: usize, bytes: usize, factor: f64): void {
  const middle = f64x2.splat(number(Field.Middle));
  for (let at: usize = 0; at < bytes; at += 16) {
    const shifted = f64x2.sub(v128.load(product + at), f64x2.mul(middle, v128.load(now + at)));
    v128.store(before + at, f64x2.sub(f64x2.mul(f64x2.splat(factor), shifted), v128.load(before + at)));
  }
}

export function filterPanel(chunk: usize): void {
  const nodes = whole(Field.Nodes);
  const bytes = nodes * NODE_BYTES;
  const vectors = whole(Field.Output) + chunk * bytes;
  const product = whole(Field.Scratch) + 3 * chunk * bytes;
  let before = product + bytes;
  let now = before + bytes;
  fill(before, bytes, 0);
  for (let k: usize = 0; k < <usize>PANEL_VECTORS; k++)
    for (let i: usize = 0; i < nodes; i++)
      store<f64>(now + i * NODE_BYTES + 8 * k, load<f64>(vectors + 8 * (k * nodes + i)));
  for (let step: usize = 0; step < whole(Field.Degree); step++) {
    multiplyByGraph(nodes, now, product);
    advance(before, now, product, bytes, (step == 0 ? 1.0 : 2.0) / number(Field.Radius));
    const next = before;
    before = now;
    now = next;
  }
  for (let k: usize = 0; k < <usize>PANEL_VECTORS; k++)
    for (let i: usize = 0; i < nodes; i++)
      store<f64>(vectors + 8 * (k * nodes + i), load<f64>(now + i * NODE_BYTES + 8 * k));
}
