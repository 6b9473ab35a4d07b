// Spares most pixels their scoring. Between pixels that are all sure of one class, the scores are interpolated.

/** The class, from 1, whose score is `lead` above every other's at a pixel, or 0. */
function sureClass(scores: usize, planeBytes: usize, classes: i32, lead: f32): i32 {
  let highest = load<f32>(scores);
  let second: f32 = -Infinity;
  let best = 0;
  for (let j = 1; j < classes; j++) {
    const own = load<f32>(scores + <usize>j * planeBytes);
    second = select(select(highest, own, own > highest), second, own > second);
    best = select(j, best, own > highest);
    highest = select(own, highest, own > highest);
  }
  return select(best + 1, 0, highest - second >= lead);
}

/**
 * Halves the spacing of a lattice of scored pixels, to `step`. The lattice starts at offset `first`, and its last pixel
 * lies `width` across and `height` down. A new pixel gets the mean scores of the two or four that it lies between, or
 * else its offset goes in `list`, whose length is returned. `marks` is a plane to work in.
 */
export function interpolate(
  scores: usize,
  planeBytes: usize,
  classes: i32,
  lead: f32,
  first: usize,
  rowBytes: usize,
  width: usize,
  height: usize,
  step: usize,
  marks: usize,
  list: usize,
): i32 {
  for (let y: usize = 0; y <= height; y += 2 * step)
    for (let at = first + y * rowBytes, last = at + 4 * width; at <= last; at += 8 * step)
      store<i32>(marks + at, sureClass(scores + at, planeBytes, classes, lead));
  const end = scores + <usize>classes * planeBytes;
  let listed = 0;
  for (let y: usize = 0; y <= height; y += step) {
    const down = (y & step) * rowBytes;
    for (let x: usize = down ? 0 : step; x <= width; x += down ? step : 2 * step) {
      const at = first + y * rowBytes + 4 * x;
      const falling = down + 4 * (x & step);
      const rising = down - 4 * (x & step);
      const mark = load<i32>(marks + at - falling);
      const others = (mark ^ load<i32>(marks + at - rising)) | (mark ^ load<i32>(marks + at + rising));
      if (mark == 0 || (others | (mark ^ load<i32>(marks + at + falling))) != 0) {
        store<u32>(list + 4 * <usize>listed, at);
        listed++;
        continue;
      }
      for (let own = scores + at; own < end; own += planeBytes) {
        const diagonal = load<f32>(own - falling) + load<f32>(own + falling);
        store<f32>(own, 0.25 * (diagonal + load<f32>(own - rising) + load<f32>(own + rising)));
      }
    }
  }
  return listed;
}
