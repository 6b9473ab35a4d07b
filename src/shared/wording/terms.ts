// What a document calls its groups and its rows.
import type { ReportOptions } from '../report-options';
import type { Profiles } from '../tables/profiles';
import { capitalised, count, isolated } from './format';

export interface Noun {
  one: string;
  many: string;
}

export interface Terms {
  group: Noun;
  row: Noun;
}

export const USUAL_TERMS: Terms = { group: { one: 'cluster', many: 'clusters' }, row: { one: 'row', many: 'rows' } };

const IRREGULAR = 'person/people child/children man/men woman/women mouse/mice taxon/taxa spectrum/spectra leaf/leaves'
  .concat(' species/species series/series fish/fish sheep/sheep movie/movies cookie/cookies cell/cells')
  .split(' ')
  .map((pair) => pair.split('/'));

/** From an English noun in either number, or from both forms, as in "Kunde/Kunden". Null for an empty text. */
export function nounFrom(typed: string): Noun | null {
  const forms = typed.split('/').flatMap((form) => isolated(form.trim()) || []);
  if (forms.length === 0) return null;
  if (forms.length > 1) return { one: forms[0], many: forms[1] };
  const [word] = forms;
  const last = word.slice(word.lastIndexOf(' ') + 1);
  const pair = IRREGULAR.find((own) => own.includes(last.toLowerCase()));
  if (pair) {
    const [one, many] = pair.map((form) => word.slice(0, 1 - last.length) + form.slice(1));
    return { one, many };
  }
  if (/[^siu]s$/.test(word)) return { one: word.replace(/ies$/, 'y').replace(/(?<=ss|x|[cs]h)es$|s$/, ''), many: word };
  if (!/[a-z]$/i.test(word)) return { one: word, many: word };
  return { one: word, many: `${word.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(s|x|[cs]h)$/, '$1e')}s` };
}

/** The user's words, or else the word that the table itself has for its rows. */
export const termsOf = (
  { groupWord, rowWord }: Pick<ReportOptions, 'groupWord' | 'rowWord'>,
  profiles: Pick<Profiles, 'rowWord'> | null,
): Terms => ({
  group: nounFrom(groupWord) ?? USUAL_TERMS.group,
  row: nounFrom(rowWord) ?? nounFrom(profiles?.rowWord ?? '') ?? USUAL_TERMS.row,
});

/** Outside a report a group goes by its stored name, such as "Cluster 1", so only the rows take the user's word. */
export const windowTerms = (
  { rowWord }: Pick<ReportOptions, 'rowWord'>,
  profiles: Pick<Profiles, 'rowWord'> | null,
): Terms => termsOf({ rowWord, groupWord: '' }, profiles);

/** "1 customer", "412 customers". */
export const numberOf = (value: number, { one, many }: Noun): string => `${count(value)} ${value === 1 ? one : many}`;

/** "40 of 412 customers", or "412 customers" where that is all of them. */
export const partOf = (part: number, all: number, noun: Noun): string =>
  `${part < all ? `${count(part)} of ` : ''}${numberOf(all, noun)}`;

const TERM = /\b(an? )?(?:(?<!noise )(cluster|segment|group)|row(?!s? \d))(s?)\b/gi;
const QUOTED = /"[^"]*"|“[^”]*”/.source;

/**
 * A sentence that was written in the usual terms, such as a stored note, in a document's own. Quoted text stays as it
 * is, and so do the user's `names`.
 */
export function inTerms(sentence: string, terms: Terms, names: string[] = []): string {
  const own = names
    .filter((name) => name.replace(TERM, '') !== name && name.replace(TERM, '') !== '')
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[^\p{L}\d ]/gu, (mark) => `\\u{${(mark.codePointAt(0) ?? 0).toString(16)}}`));
  const reworded = (text: string): string =>
    text.replace(TERM, (found, article?: string, group?: string, plural?: string) => {
      const word = terms[group ? 'group' : 'row'][plural ? 'many' : 'one'];
      const phrase = article ? `${/^([aeio]|u(?!s[aeiu]|ni))/i.test(word) ? 'an' : 'a'} ${word}` : word;
      return /^\p{Lu}/u.test(found) ? capitalised(phrase) : phrase;
    });
  return sentence
    .split(new RegExp(`(${[QUOTED, ...own].join('|')})`, 'u'))
    .map((piece, i) => (i % 2 ? piece : reworded(piece)))
    .join('');
}
