const [CLEAR, END, FIRST_FREE, MAX_CODES] = [256, 257, 258, 4096];

/**
 * TIFF's LZW, into at most `length` bytes. The geotiff package's own decoder runs out of memory on a bad code, which
 * ends the process. Each table entry is a stretch of what has been written already.
 */
export function inflateLzw(input: Uint8Array, length: number): Uint8Array {
  const out = new Uint8Array(length);
  const [starts, lengths] = [new Int32Array(MAX_CODES), new Int32Array(MAX_CODES)];
  let [written, read, held, heldBits, width, free, lastLength] = [0, 0, 0, 0, 9, FIRST_FREE, 0];
  while (written < length) {
    for (; heldBits < width && read < input.length; heldBits += 8) held = (held << 8) | input[read++];
    if (heldBits < width) break;
    const code = (held >>> (heldBits -= width)) & ((1 << width) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      [width, free, lastLength] = [9, FIRST_FREE, 0];
      continue;
    }
    if (lastLength > 0 && free < MAX_CODES) {
      starts[free] = written - lastLength;
      lengths[free++] = lastLength + 1;
      if (free + 1 >= 1 << width && width < 12) width++;
    }
    if (code >= free) throw new RangeError('An LZW code is not in the table.');
    lastLength = code < CLEAR ? 1 : lengths[code];
    if (code < CLEAR) out[written++] = code;
    else
      for (let from = starts[code], end = Math.min(length, written + lastLength); written < end;)
        out[written++] = out[from++];
  }
  return out.subarray(0, written);
}
