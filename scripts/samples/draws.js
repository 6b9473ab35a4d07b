import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Random draws that are the same on every run. */
export function draws(seed) {
  const generator = xoroshiro128plus(seed);
  const uniform = () => uniformFloat64(generator);
  const normal = (mean, deviation) =>
    mean + deviation * Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  const skewed = (median, spread) => median * Math.exp(normal(0, spread));

  function pick(items, chances) {
    let left = uniform();
    return items.find((_, i) => (left -= chances[i]) < 0) ?? items.at(-1);
  }

  return { uniform, normal, skewed, pick };
}

export const within = (low, high, value) => Math.max(low, Math.min(high, Math.round(value)));

export const csv = (header, rows) => `${[header, ...rows].join('\n')}\n`;
