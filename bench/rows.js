// The cells of the table's rows.
const short = (value) => Number(value.toPrecision(value < 1000 ? 3 : 4));
export const time = (seconds) => (seconds < 1 ? `${short(1000 * seconds)} ms` : `${short(seconds)} s`);
const measured = (name, { seconds, peak }) => `${name} ${time(seconds)}${peak ? `, ${Math.round(peak / 1e6)} MB` : ''}`;
export const listed = (programs) =>
  Object.entries(programs)
    .map(([name, run]) => measured(name, run))
    .join('; ');
export const ratio = (slow, fast) => `${short(slow / fast)}x`;

export function agree(found, expected, tolerance) {
  const [a, b] = [[found].flat(2), [expected].flat(2)];
  const gap = Math.max(...a.map((value, i) => Math.abs(value - b[i]) / Math.max(1, Math.abs(b[i]))));
  if (!(gap <= tolerance)) throw new Error(`The answers differ by ${gap}: ${a} against ${b}`);
}

export function race(work, target, own, rivals) {
  const fastest = Math.min(...Object.values(rivals).map(({ seconds }) => seconds));
  return [work, listed({ Sfumato: own, ...rivals }), ratio(fastest, own.seconds), target];
}

/** How many times as long the first of two runs takes as the second. */
export function cost(work, target, runs) {
  const [own, base] = Object.values(runs);
  return [work, listed(runs), `${ratio(own.seconds, base.seconds)} the time`, target];
}
