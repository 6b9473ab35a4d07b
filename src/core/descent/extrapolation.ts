import { addScaled, dot } from '../arrays';

const DEPTH = 5;
/** The first steps decide which optimum a run is heading for, and are left plain. */
const PLAIN_STEPS = 3;

/** How one step's move and end differ from those of the step before. */
interface Change {
  turn: Float64Array;
  shift: Float64Array;
  /** The turn's squared length. */
  size: number;
}

function difference(a: Float64Array, b: Float64Array): Float64Array {
  const result = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) result[i] = a[i] - b[i];
  return result;
}

/** Writes `from` less a share of `other`, and returns the new turn's dot product with `next`, all in one sweep. */
function reduce(out: Change, from: Change, share: number, other: Change, next: Float64Array): number {
  const { turn, shift } = out;
  const { turn: fromTurn, shift: fromShift } = from;
  const { turn: otherTurn, shift: otherShift } = other;
  let product = 0;
  for (let i = 0; i < turn.length; i++) {
    shift[i] = fromShift[i] - share * otherShift[i];
    product += (turn[i] = fromTurn[i] - share * otherTurn[i]) * next[i];
  }
  return product;
}

/** Anderson acceleration: from the last few steps, a guess at where the steps are leading. */
export class Extrapolation {
  private last?: { end: Float64Array; move: Float64Array };
  /** The newest first. */
  private changes: Change[] = [];
  private readonly room: Change[] = [];
  private taken = 0;
  private stride = 1;

  /** Call when a guess did not lower J. */
  forget(): void {
    this.changes = [];
    this.stride = 1;
  }

  guess(from: Float64Array, end: Float64Array): Float64Array | null {
    const move = difference(end, from);
    if (this.last) {
      const turn = difference(move, this.last.move);
      const change = { turn, shift: difference(end, this.last.end), size: dot(turn, turn) };
      this.changes = [change, ...this.changes.slice(0, DEPTH - 1)];
    }
    this.last = { end, move };
    if (++this.taken < PLAIN_STEPS) return null;

    const leap = this.leap(move);
    const guess = end.slice();
    // A leap that points back aims at a saddle which the steps are leaving: lengthen the step instead.
    if (dot(leap, move) > -dot(move, move)) addScaled(guess, 1, leap);
    else addScaled(guess, (this.stride *= 2) - 1, move);
    return guess;
  }

  /** The mix of recent steps with the shortest move, by Gram-Schmidt on their changes. */
  private leap(move: Float64Array): Float64Array {
    const leap = new Float64Array(move.length);
    const basis: Change[] = [];
    for (const change of this.changes) {
      const own = basis.length > 0 ? this.beyond(basis, change) : change;
      if (!(own.size > 1e-10 * change.size)) continue;
      basis.push(own);
      addScaled(leap, -dot(own.turn, move) / own.size, own.shift);
    }
    return leap;
  }

  /** The part of a change that the basis does not span. */
  private beyond(basis: Change[], change: Change): Change {
    const own = (this.room[basis.length] ??= { turn: change.turn.slice(), shift: change.shift.slice(), size: 0 });
    let product = dot(change.turn, basis[0].turn);
    for (let k = 0; k < basis.length; k++)
      product = reduce(own, k > 0 ? own : change, product / basis[k].size, basis[k], (basis.at(k + 1) ?? own).turn);
    own.size = product;
    return own;
  }
}
