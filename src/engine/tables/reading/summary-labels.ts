// Words that say that a row sums up others. They show where to look, and never prove anything.
import { UNLISTED, type RawColumn } from './column-builder';

export interface Label {
  kind: 'total' | 'mean' | 'spread' | 'extreme' | 'other';
  /** Whether the cell holds nothing else, unlike "North total" and "Total Energies". */
  isPlain: boolean;
  /** Whether other rows have the same word. */
  repeats?: boolean;
}

const WORDS: [Label['kind'], string][] = [
  [
    'total',
    String.raw`(sub|sous|grand|gran)?[- ]?tota+l(s|e|es|t|en)?( g[eé]n[eé]ral)?|sums?|\p{L}*summe|\p{L}*gesamt\p{L}*|somme|s[ou]mm?a|razem|celkem|yhteensä|overall|^all|ensemble|итого|всего|[合总總小][计計]|합계`,
  ],
  [
    'spread',
    String.raw`st(d|andard)?[. _]*(dev|err)\p{L}*|std|s\.?d|s\.?e(\.?m)?|var(iance)?|standardabweichung|[eé]cart.type`,
  ],
  [
    'mean',
    String.raw`means?|average|avg|mittel(wert)?|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde?|среднее|平均值?`,
  ],
  ['extreme', 'min(imum)?|max(imum)?|count|n'],
  ['other', String.raw`m[eé]dian[ae]?|range|mode|iqr|cv|rsd|q[13]|(25|50|75) ?%`],
];
const PATTERNS = WORDS.map(([kind, words]) => ({
  kind,
  within: new RegExp(String.raw`(^|[^\p{L}\d])(${words})($|[^\p{L}\d])`, 'iu'),
  whole: new RegExp(String.raw`^[^\p{L}\d]*(${words})[^\p{L}\d]*$`, 'iu'),
}));

/** As dates and times are. They are spared the patterns, which are slow to compile. */
const DIGITS_ALONE = /^[\d\s./:-]*$/;

function labelOf(word: string): Label | null {
  const found =
    word.length < 60 && !DIGITS_ALONE.test(word) ? PATTERNS.find(({ within }) => within.test(word)) : undefined;
  const isPlain = found?.whole.test(word) ?? false;
  return found && (isPlain || found.kind === 'total' || found.kind === 'mean') ? { kind: found.kind, isPlain } : null;
}

export type WordedColumn = Pick<RawColumn, 'codes' | 'words'>;

/** Only a column's first words are listed, so those of the `last` few rows are read again. */
export function labelledRows(
  columns: WordedColumn[],
  rows: number,
  last: number,
  wordsAt: (row: number) => string[],
): Map<number, Label> {
  const labelled = new Map<number, Label>();
  for (const [k, { codes, words }] of columns.entries()) {
    if (!codes) continue;
    const labels = words.map(labelOf);
    const own: [number, Label][] = [];
    for (let row = labels.some(Boolean) ? 0 : Math.max(0, rows - last); row < rows; row++) {
      const label =
        codes[row] === UNLISTED
          ? row >= rows - last && labelOf(wordsAt(row)[k])
          : codes[row] > 0 && labels[codes[row] - 1];
      if (label) own.push([row, label]);
    }
    // Totals often have no name, in a first column that names every other row.
    const unnamed = k === 0 ? codes.subarray(0, rows).indexOf(0) : -1;
    if ((unnamed === 0 || unnamed === rows - 1) && codes.subarray(0, rows).lastIndexOf(0) === unnamed)
      labelled.set(unnamed, { kind: 'total', isPlain: false });
    // A word that comes twice running is an ordinary value, as "Average" is among answers.
    const ordinary = new Set(own.flatMap(([row]) => (codes[row] === codes[row + 1] ? [codes[row]] : [])));
    const counts = new Map<number, number>();
    for (const [row] of own) counts.set(codes[row], (counts.get(codes[row]) ?? 0) + 1);
    for (const [row, label] of own) {
      if (codes[row] === UNLISTED) labelled.set(row, label);
      else if (!ordinary.has(codes[row])) labelled.set(row, { ...label, repeats: counts.get(codes[row]) !== 1 });
    }
  }
  return labelled;
}
