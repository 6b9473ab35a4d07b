/**
 * Finds each row's two highest memberships among `groups` planes of `rows`, where the earlier group keeps a tie.
 * `out` has four lists of `allRows`, which are written from `first`: the labels and the runners-up as u16, then the
 * highest and its lead as float32.
 */
export function rank(planes: usize, groups: usize, rows: usize, out: usize, allRows: usize, first: usize): void {
  const planeBytes = rows * 8;
  const none = f64x2.splat(-1);
  for (let pair: usize = 0; pair < planeBytes; pair += 16) {
    let top = none;
    let second = none;
    let label = i32x4.splat(0);
    let runnerUp = label;
    for (let j: usize = 0; j < groups; j++) {
      const u = v128.load(planes + j * planeBytes + pair);
      const own = i32x4.splat(<i32>j + 1);
      const leads = f64x2.gt(u, top);
      runnerUp = v128.bitselect(label, v128.bitselect(own, runnerUp, f64x2.gt(u, second)), leads);
      label = v128.bitselect(own, label, leads);
      second = f64x2.pmax(second, f64x2.pmin(u, top));
      top = f64x2.pmax(top, u);
    }
    const row = first + pair / 8;
    store<u32>(out + 2 * row, i32x4.extract_lane(label, 0) | (i32x4.extract_lane(label, 2) << 16));
    store<u32>(out + 2 * (allRows + row), i32x4.extract_lane(runnerUp, 0) | (i32x4.extract_lane(runnerUp, 2) << 16));
    // Only a row of NaN is left with no label.
    const unknown = f64x2.eq(top, none);
    const lead = f64x2.sub(top, f64x2.pmax(second, f64x2.splat(0)));
    v128.store64_lane(out + 4 * (allRows + row), f32x4.demote_f64x2_zero(v128.or(top, unknown)), 0);
    v128.store64_lane(out + 4 * (2 * allRows + row), f32x4.demote_f64x2_zero(v128.or(lead, unknown)), 0);
  }
}
