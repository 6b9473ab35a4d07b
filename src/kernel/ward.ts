// Ward's tree, on a square of float32 costs: for each pair of clusters, the rise in the sum of squares if they were
// joined. `sizes` are the clusters' float64 weights, and `open` lists as u32 those that have not been absorbed.

/** Fills the line of row `own` from its squared distances. */
export function weighPairs(line: usize, squares: usize, sizes: usize, rows: usize, own: usize): void {
  const weight = load<f64>(sizes + 8 * own);
  for (let i: usize = 0; i < rows; i++) {
    const other = load<f64>(sizes + 8 * i);
    store<f32>(line + 4 * i, <f32>((load<f64>(squares + 8 * i) * (weight * other)) / (weight + other)));
  }
}

/** The open cluster that is cheapest to join to `own`, whose line is given. `favourite` keeps a tie. */
export function cheapest(line: usize, open: usize, count: usize, own: usize, favourite: usize): usize {
  let least = load<f32>(line + 4 * favourite);
  for (const end = open + 4 * count; open < end; open += 4) {
    const other = <usize>load<u32>(open);
    if (load<f32>(line + 4 * other) < least && other != own) least = load<f32>(line + 4 * (favourite = other));
  }
  return favourite;
}

/** The Lance-Williams update, once `absorbed` is no longer open. Returns what the join cost. */
export function join(
  costs: usize,
  sizes: usize,
  rows: usize,
  open: usize,
  count: usize,
  kept: usize,
  absorbed: usize,
): f64 {
  const keptLine = costs + 4 * kept * rows;
  const absorbedLine = costs + 4 * absorbed * rows;
  const keptSize = load<f64>(sizes + 8 * kept);
  const absorbedSize = load<f64>(sizes + 8 * absorbed);
  const cost = <f64>load<f32>(keptLine + 4 * absorbed);
  for (const end = open + 4 * count; open < end; open += 4) {
    const other = <usize>load<u32>(open);
    const size = load<f64>(sizes + 8 * other);
    const both =
      (keptSize + size) * load<f32>(keptLine + 4 * other) + (absorbedSize + size) * load<f32>(absorbedLine + 4 * other);
    const joined = <f32>((both - size * cost) / (keptSize + absorbedSize + size));
    store<f32>(keptLine + 4 * other, joined);
    store<f32>(costs + 4 * (other * rows + kept), joined);
  }
  store<f64>(sizes + 8 * kept, keptSize + absorbedSize);
  return cost;
}
