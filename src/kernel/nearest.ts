// Each row's nearest centres, kept from one pass to the next. A row has a list of `Width` u64 in ascending order, each
// with the bits of a float32 D above a centre's number. So D that differ only by rounding tie, and the lower number wins.
import { clusters, distances, least, strip, whole } from './pass';
import { BLOCK_ROWS, Field } from './protocol';

/** A bit for each row whose D is under the last of its list, which `least` holds. Few are, after the first centres. */
function nearerRows(squares: usize): u64 {
  let rows: u64 = 0;
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row += 4) {
    const low = f32x4.demote_f64x2_zero(v128.load(squares + 8 * row));
    const high = f32x4.demote_f64x2_zero(v128.load(squares + 8 * row, 16));
    const areNearer = i32x4.lt_u(v128.shuffle<u64>(low, high, 0, 2), v128.load(least + 4 * row));
    rows |= (<u64>i32x4.bitmask(areNearer)) << row;
  }
  return rows;
}

export function keepNearest(b: usize): void {
  const listBytes = whole(Field.Width) * 8;
  const lists = whole(Field.Output) + b * <usize>BLOCK_ROWS * listBytes;
  const first = whole(Field.FirstCenter);
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row++)
    store<u32>(least + 4 * row, load<u32>(lists + (row + 1) * listBytes - 4));
  for (let j: usize = 0; j < clusters; j++) {
    for (let rows = nearerRows(strip(distances, j)); rows != 0; rows &= rows - 1) {
      const row = <usize>ctz(rows);
      const square = <f32>load<f64>(strip(distances, j) + row * 8);
      const entry = ((<u64>reinterpret<u32>(square)) << 32) | (<u64>(first + j));
      const list = lists + row * listBytes;
      let at = list + listBytes - 8;
      for (; at > list && entry < load<u64>(at - 8); at -= 8) store<u64>(at, load<u64>(at - 8));
      store<u64>(at, entry);
      store<u32>(least + 4 * row, load<u32>(list + listBytes - 4));
    }
  }
}
