/** "0000" to "9999", each as the four bytes of one word. */
const FOUR_DIGITS = Uint32Array.from({ length: 10_000 }, (_, value) =>
  Buffer.from(String(value).padStart(4, '0')).readUInt32LE(),
);

const ZERO = 48;

/** The most bytes that `share` writes. */
export const SHARE_BYTES = 14;

/** Builds text as UTF-8. Millions of numbers are written, and a string for each would take most of the time. */
export class ByteWriter {
  private bytes = Buffer.allocUnsafe(1 << 16);
  private view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
  private length = 0;

  /** Must come before `byte`, `copy`, `copyWords` and `share`, which do not check. */
  reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.length + more));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = new DataView(larger.buffer, larger.byteOffset);
  }

  byte(value: number): void {
    this.bytes[this.length++] = value;
  }

  /** Four bytes at a time. */
  copyWords(source: DataView, from: number, to: number): void {
    const { view } = this;
    let i = from;
    let at = this.length;
    for (; i + 4 <= to; i += 4, at += 4) view.setUint32(at, source.getUint32(i, true), true);
    while (i < to) view.setUint8(at++, source.getUint8(i++));
    this.length = at;
  }

  /** For short runs, a loop is quicker than a call into the runtime. */
  copy(source: Uint8Array): void {
    const { bytes } = this;
    let at = this.length;
    for (let i = 0; i < source.length; i++) bytes[at++] = source[i];
    this.length = at;
  }

  /** A number from 0 to 1, to twelve decimals. NaN writes nothing. */
  share(value: number, decimalMark: number): void {
    const units = Math.floor(value * 1e12 + 0.5);
    if (!(units > 0 && units < 1e12)) {
      if (!Number.isNaN(units)) this.byte(units > 0 ? ZERO + 1 : ZERO);
      return;
    }
    const { view, length: at } = this;
    const high = (units / 1e8) | 0;
    const low = (units - high * 1e8) | 0;
    const middle = (low / 10_000) | 0;
    view.setUint16(at, ZERO | (decimalMark << 8), true);
    view.setUint32(at + 2, FOUR_DIGITS[high], true);
    view.setUint32(at + 6, FOUR_DIGITS[middle], true);
    view.setUint32(at + 10, FOUR_DIGITS[low - middle * 10_000], true);
    this.length = at + SHARE_BYTES;
  }

  get size(): number {
    return this.length;
  }

  /** Hands over what was written, and starts anew. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.allocUnsafe(this.bytes.length);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
    this.length = 0;
    return written;
  }
}
