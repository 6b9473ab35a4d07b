// Made-up genes that answer a treatment in four ways, each at a level and a strength of its own. A row is one reading.
import { csv, draws } from './draws.js';

const GENES = 300;
const HOURS = [0, 2, 4, 6, 8, 12, 16, 24];
const peakAt = (peak, width) => (hour) => Math.exp(-(((hour - peak) / width) ** 2));
const COURSES = [peakAt(3, 2.5), peakAt(9, 4.5), (hour) => 1 - peakAt(0, 14)(hour), peakAt(0, 7)];
const { uniform, normal, skewed, pick } = draws(5);

function readingsOf(gene) {
  const [own, other] = [pick(COURSES, [0.22, 0.26, 0.3, 0.22]), pick(COURSES, [0.25, 0.25, 0.25, 0.25])];
  // Most genes follow one course, and a few lie between two.
  const blend = 0.5 * uniform() ** 3;
  const [level, strength] = [normal(8, 1.8), skewed(1.8, 0.3)];
  return HOURS.map((hour) => {
    const response = (1 - blend) * own(hour) + blend * other(hour);
    return [gene, `${hour} h`, normal(level + strength * response, 0.2).toFixed(2)];
  });
}

const rows = Array.from({ length: GENES }, (_, i) => readingsOf(`G${1001 + i}`)).flat();

export const timeCourses = csv('gene,time,expression', rows);
