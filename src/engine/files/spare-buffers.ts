// A long output passes through a few buffers that stay in the cache. Fresh ones would cost as much as making its text.

const lent = new WeakSet<ArrayBufferLike>();
const spare: ArrayBuffer[] = [];

/** Room with any content. It comes back if it is written to the disk, and is otherwise the borrower's to keep. */
export function borrow(length: number): Uint8Array<ArrayBuffer> {
  const last = spare.pop();
  const buffer = last && last.byteLength >= length ? last : new ArrayBuffer(Math.ceil(1.25 * length));
  lent.add(buffer);
  return new Uint8Array(buffer, 0, length);
}

/** Does nothing for bytes that were not borrowed. */
export function giveBack({ buffer }: Uint8Array): void {
  if (lent.delete(buffer)) spare.push(buffer as ArrayBuffer);
}
