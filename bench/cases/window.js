import { node } from '../../scripts/run.js';
import { csv, photo } from '../inputs.js';
import { launch } from '../programs.js';
import { time } from '../rows.js';

/** The highest of some milliseconds, each with its name. */
const worst = (named, count = 1) =>
  named
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, count)
    .map(([name, milliseconds]) => `${time(milliseconds / 1000)} (${name})`)
    .join(', ');

async function* window() {
  for (const [name, path] of [
    ['a million rows', csv(1e6, 8, 8)],
    ['a thousand columns', csv(5000, 1000, 5)],
    ['12 megapixels', await photo(12)],
  ]) {
    const { steps, cancels } = launch(node('bench/window.js', path)).answer;
    const each = (measure) => Object.entries(steps).map(([step, own]) => [step, own[measure]]);
    // The page reports only tasks of 50 ms or more.
    const task = worst(each('longest').filter(([, longest]) => longest > 0)) || 'under 50 ms';
    yield [
      `The window, with ${name}`,
      `longest waits: ${worst(each('wait'), 4)}`,
      `task ${task}; cancel ${worst(Object.entries(cancels))}`,
      '100 ms; 200 ms',
    ];
  }
}

export const CASES = { window };
