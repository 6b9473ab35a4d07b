// Seeded tables that need preparing, and a table in other formats.
import { readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { generator, times } from '../tests/support/data.js';
import { scratch } from './inputs.js';

const CATEGORIES = ['books', 'clothes', 'garden', 'grocery', 'health', 'home', 'sports', 'toys'];

function written(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

/** Twenty purchases for each customer, over two years and in no order. */
export function purchases(rows) {
  const { uniform, normal } = generator(3);
  const below = (end) => Math.floor(end * uniform());
  const dates = times(730, (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10));
  const lines = times(rows, () => {
    const customer = below(rows / 20);
    const amount = Math.exp(2.5 + 0.6 * (customer % 3) + 0.5 * normal());
    return `C${String(customer).padStart(6, '0')},${dates[below(730)]},${amount.toFixed(2)},${CATEGORIES[below(8)]}\n`;
  });
  return written(`${rows}-purchases.csv`, `customer_id,date,amount,category\n${lines.join('')}`);
}

/** A row for each gene at each of twenty hours. */
export function timeCourses(genes) {
  const { normal } = generator(4);
  const level = (gene, hour) => (8 + 2 * Math.sin(hour / 3 + (gene % 4)) + 0.3 * normal()).toFixed(4);
  const lines = times(genes, (gene) => times(20, (hour) => `g${gene},${hour},${level(gene, hour)}\n`).join(''));
  return written(`${genes}-courses.csv`, `gene,hour,level\n${lines.join('')}`);
}

/** Twenty answers from 1 to 5. One person in forty gives 3 throughout. */
export function survey(people) {
  const { uniform } = generator(5);
  const answer = (person, k) => (person % 40 ? 1 + Math.floor(3.2 * uniform() + (k % 3 === person % 3 ? 1.8 : 0)) : 3);
  const lines = times(people, (person) => `${times(20, (k) => answer(person, k))}\n`);
  return written(`${people}-answers.csv`, `${times(20, (k) => `q${k + 1}`)}\n${lines.join('')}`);
}

/** The cells of a CSV of numbers, in each of the other formats. */
export function otherFormats(path) {
  const bytes = readFileSync(path);
  const [names, ...rows] = bytes
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const tagged = (tag) => (cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>\n`;
  const records = rows.map((cells) => Object.fromEntries(cells.map((cell, k) => [names[k], Number(cell)])));
  return {
    zipped: written('table.zip', zipSync({ 'table.csv': bytes })),
    JSON: written('table.json', JSON.stringify(records)),
    HTML: written(
      'table.html',
      `<!doctype html><table>${tagged('th')(names)}${rows.map(tagged('td')).join('')}</table>`,
    ),
  };
}
