// Writes the generated samples, each from a fixed seed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.js';
import { customers } from './samples/customers.js';
import { drawLeaves } from './samples/leaves.js';
import { purchases } from './samples/purchases.js';
import { timeCourses } from './samples/time-courses.js';

const sample = (name) => join(root, 'resources/samples', name);

writeFileSync(sample('generated-customers.csv'), customers);
writeFileSync(sample('generated-purchases.csv'), purchases);
writeFileSync(sample('generated-time-courses.csv'), timeCourses);
mkdirSync(sample('generated-leaves'), { recursive: true });
drawLeaves().forEach((bytes, k) => writeFileSync(sample(`generated-leaves/leaf-${k + 1}.jpg`), bytes));
