/** Distinct colours, 16 bits to a channel, with how many pixels have each. */
export interface Colors {
  red: Uint16Array;
  green: Uint16Array;
  blue: Uint16Array;
  counts: Float64Array;
}

function doubled<T extends Uint16Array | Float64Array>(values: T): T {
  const larger = new (values.constructor as new (length: number) => T)(2 * values.length);
  larger.set(values);
  return larger;
}

/** Numbers colours in the order that they come. An open-addressed hash table: a Map is ten times slower, and too small. */
export class ColorTable {
  size = 0;
  private red = new Uint16Array(1024);
  private green = new Uint16Array(1024);
  private blue = new Uint16Array(1024);
  private counts = new Float64Array(1024);
  /** A colour's number plus 1, or 0 where free. */
  private slots = new Int32Array(2048);

  add(r: number, g: number, b: number, count: number): number {
    let slot = this.slotFor(r, g, b);
    if (this.slots[slot] === 0) {
      if (this.size === this.red.length) {
        this.grow();
        slot = this.slotFor(r, g, b);
      }
      this.red[this.size] = r;
      this.green[this.size] = g;
      this.blue[this.size] = b;
      this.slots[slot] = ++this.size;
    }
    const color = this.slots[slot] - 1;
    this.counts[color] += count;
    return color;
  }

  /** Adds a pixel to each of these colours. */
  count(colors: Int32Array): void {
    const { counts } = this;
    for (let at = 0; at < colors.length; at++) counts[colors[at]]++;
  }

  colors(): Colors {
    const { size } = this;
    return {
      red: this.red.slice(0, size),
      green: this.green.slice(0, size),
      blue: this.blue.slice(0, size),
      counts: this.counts.slice(0, size),
    };
  }

  private slotFor(r: number, g: number, b: number): number {
    const { slots, red, green, blue } = this;
    const mask = slots.length - 1;
    let slot = (Math.imul(r, 0x9e3779b1) ^ Math.imul(g, 0x85ebca6b) ^ Math.imul(b, 0xc2b2ae35)) >>> Math.clz32(mask);
    for (
      let color = slots[slot] - 1;
      color >= 0 && (red[color] !== r || green[color] !== g || blue[color] !== b);
      color = slots[slot] - 1
    ) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private grow(): void {
    [this.red, this.green, this.blue, this.counts] = [
      doubled(this.red),
      doubled(this.green),
      doubled(this.blue),
      doubled(this.counts),
    ];
    this.slots = new Int32Array(2 * this.slots.length);
    for (let color = 0; color < this.size; color++)
      this.slots[this.slotFor(this.red[color], this.green[color], this.blue[color])] = color + 1;
  }
}
