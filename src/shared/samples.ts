export const SAMPLES = [
  'generated-purchases.csv',
  'generated-customers.csv',
  'generated-time-courses.csv',
  'penguins.csv',
  'iris.csv',
  'wine.csv',
  'old-faithful.csv',
  'rocket.jpg',
  'coffee.png',
  'ihc.png',
] as const;

export const SAMPLE_BLURBS: Record<(typeof SAMPLES)[number], string> = {
  'generated-purchases.csv': 'A made-up shop’s year of sales',
  'generated-customers.csv': '900 made-up shoppers to segment',
  'generated-time-courses.csv': '300 made-up genes over a day',
  'penguins.csv': 'The sizes of 344 penguins',
  'iris.csv': 'Three species, two of which overlap',
  'wine.csv': 'The chemistry of 178 wines',
  'old-faithful.csv': 'A geyser, in two columns',
  'rocket.jpg': 'A blue photo with bright accents',
  'coffee.png': 'A photo to reduce to a palette',
  'ihc.png': 'A stained slide to measure',
};
