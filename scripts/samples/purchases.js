// A year of a shop's purchases, by four kinds of customer. No customer is a person.
import { csv, draws, within } from './draws.js';

const CUSTOMERS = 400;
const LAST_DAY = Date.UTC(2025, 11, 31);
const DAY = 86_400_000;
const CHANNELS = ['Store', 'Web', 'App'];
/** `idle` is the usual number of days since the last purchase. */
const KINDS = [
  { purchases: 22, amount: 45, items: 5, idle: 8, channels: [0.55, 0.35, 0.1] },
  { purchases: 11, amount: 22, items: 10, idle: 18, channels: [0.1, 0.3, 0.6] },
  { purchases: 6, amount: 160, items: 3, idle: 30, channels: [0.65, 0.3, 0.05] },
  { purchases: 3, amount: 38, items: 4, idle: 190, channels: [0.3, 0.55, 0.15] },
];
const { uniform, skewed, pick } = draws(3);

function purchasesOf(customer) {
  const kind = pick(KINDS, [0.28, 0.3, 0.17, 0.25]);
  const idle = within(0, 330, skewed(kind.idle, 0.5));
  const [amount, items] = [skewed(kind.amount, 0.25), skewed(kind.items, 0.2)];
  return Array.from({ length: within(1, 60, skewed(kind.purchases, 0.3)) }, (_, i) => {
    const daysAgo = i === 0 ? idle : idle + Math.floor(uniform() * (365 - idle));
    return [
      new Date(LAST_DAY - daysAgo * DAY).toISOString().slice(0, 10),
      customer,
      skewed(amount, 0.3).toFixed(2),
      within(1, 40, skewed(items, 0.3)),
      pick(CHANNELS, kind.channels),
    ];
  });
}

const rows = Array.from({ length: CUSTOMERS }, (_, i) => purchasesOf(`C${1001 + i}`)).flat();

export const purchases = csv('purchase date,customer,amount,items,channel', rows.map(String).sort());
