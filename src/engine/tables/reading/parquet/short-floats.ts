// A float of 32 or 16 bits holds 5.26 as 5.260000228881836 or 5.26171875. These give back the decimal that was meant.
import { POWERS_OF_TEN } from '../numbers';

function rounded(value: number, digits: number, exponent: number): number {
  const scale = POWERS_OF_TEN[digits - 1 - exponent] as number | undefined;
  return scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
}

/** Every decimal of `fewest` digits survives in the float, so rounding to so many also finds any that is shorter. */
function shortest(value: number, fewest: number, stored: (decimal: number) => number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = fewest; digits < fewest + 4; digits++) {
    const decimal = rounded(value, digits, exponent);
    if (stored(decimal) === value) return decimal;
  }
  return value;
}

function toHalf(value: number): number {
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), -14) - 10);
  return Math.round(value / step) * step;
}

export const fromFloat32 = (value: number): number => shortest(value, 6, Math.fround);
export const fromFloat16 = (value: number): number => (Number.isInteger(value) ? value : shortest(value, 3, toHalf));
