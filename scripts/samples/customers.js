// Four kinds of shopper, with a row for each shopper. No row is a person.
import { csv, draws, within } from './draws.js';

const ROWS = 900;
const { uniform, normal, skewed, pick } = draws(7);

const CHANNELS = ['Store', 'Web', 'App'];
const REGIONS = ['North', 'South', 'East', 'West'];
const SATISFACTION = ['Very dissatisfied', 'Dissatisfied', 'Neutral', 'Satisfied', 'Very satisfied'];

const KINDS = [
  {
    age: 28,
    income: 31_000,
    orders: 22,
    basket: 24,
    discount: 34,
    days: 14,
    channels: [0.08, 0.3, 0.62],
    news: 0.7,
    mood: 2.5,
  },
  {
    age: 42,
    income: 54_000,
    orders: 38,
    basket: 72,
    discount: 18,
    days: 8,
    channels: [0.45, 0.4, 0.15],
    news: 0.55,
    mood: 2.9,
  },
  {
    age: 55,
    income: 92_000,
    orders: 12,
    basket: 165,
    discount: 6,
    days: 28,
    channels: [0.62, 0.33, 0.05],
    news: 0.3,
    mood: 3.2,
  },
  {
    age: 47,
    income: 44_000,
    orders: 3.5,
    basket: 42,
    discount: 14,
    days: 170,
    channels: [0.4, 0.48, 0.12],
    news: 0.12,
    mood: 1.4,
  },
];

const rows = Array.from({ length: ROWS }, (_, i) => {
  const kind = pick(KINDS, [0.3, 0.32, 0.16, 0.22]);
  return [
    `C${1001 + i}`,
    within(18, 85, normal(kind.age, 7.5)),
    uniform() < 0.02 ? '' : 100 * Math.round(skewed(kind.income, 0.26) / 100),
    within(1, 150, skewed(kind.orders, 0.36)),
    skewed(kind.basket, 0.3).toFixed(2),
    within(0, 70, normal(kind.discount, 6)),
    within(1, 700, skewed(kind.days, 0.6)),
    pick(CHANNELS, kind.channels),
    pick(REGIONS, [0.3, 0.27, 0.23, 0.2]),
    uniform() < kind.news ? 'Yes' : 'No',
    uniform() < 0.05 ? '' : SATISFACTION[within(0, 4, normal(kind.mood, 0.9))],
  ];
});

const HEADER =
  'Customer ID,Age,Income,Orders a year,Average basket,Discount (%),Days since last order,Channel,Region,Newsletter,Satisfaction';

export const customers = csv(HEADER, rows);
