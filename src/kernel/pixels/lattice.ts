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

/** The mark that a lattice's pixel shares with its neighbours `apart` bytes either way, or 0. */
function sharedMark(at: usize, apart: usize): i32 {
  const mark = load<i32>(at);
  return select(0, mark, (mark ^ load<i32>(at - apart)) | (mark ^ load<i32>(at + apart)));
}

/**
 * Fills in a lattice of scores, which has every other pixel of every other row, from offset `first` to `width` across and
 * `height` down, and one ring more. A pixel gets the mean scores of the two or four that it lies between, if they and all
 * their neighbours are sure of one class. Otherwise its offset goes in `list`, whose length is returned. `marks` is a
 * plane to work in.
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
  marks: usize,
  list: usize,
): i32 {
  // A pixel's mark is shared along its row into the next cell, and from there down its column and back.
  for (let row = first - 2 * rowBytes; row <= first + (height + 2) * rowBytes; row += 2 * rowBytes) {
    for (let at = row - 8; at <= row + 4 * width + 8; at += 8)
      store<i32>(marks + at, sureClass(scores + at, planeBytes, classes, lead));
    for (let at = marks + row; at <= marks + row + 4 * width; at += 8) store<i32>(at, sharedMark(at, 8), 4);
  }
  for (let row = marks + first; row <= marks + first + height * rowBytes; row += 2 * rowBytes)
    for (let at = row; at <= row + 4 * width; at += 8) store<i32>(at, sharedMark(at + 4, 2 * rowBytes));
  const end = scores + <usize>classes * planeBytes;
  let listed = 0;
  for (let y: usize = 0; y <= height; y++) {
    const down = (y & 1) * rowBytes;
    for (let x: usize = down ? 0 : 1; x <= width; x += down ? 1 : 2) {
      const at = first + y * rowBytes + 4 * x;
      const falling = down + 4 * (x & 1);
      const rising = down - 4 * (x & 1);
      // Marks that are not 0 are shared with their neighbours, so these are of one class.
      const mark = min(
        min(load<i32>(marks + at - falling), load<i32>(marks + at + falling)),
        min(load<i32>(marks + at - rising), load<i32>(marks + at + rising)),
      );
      if (mark == 0) {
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
