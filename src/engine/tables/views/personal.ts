// Which columns tell who a person is. A report is handed on, so it keeps such values out.

const EMAIL = /[^\s@]@[^\s@]+\.\p{L}{2}|^@\w{2,}$/u;
const DATE = /^\d{4}[-/.]\d\d?[-/.]\d\d?\b|^\d\d?[-/.]\d\d?[-/.]\d{2,4}$/;
/** Seven digits or more, with a plus, a leading zero, brackets or two separators, which a range such as 1000-2000 lacks. */
const PHONE = /^(?=(?:\D*\d){7})(?:[+0(][\d\s()./-]+|\d+(?:[\s.-]\d+){2,}|\d{3}-\d{4})(?:\s*(?:x|ext\.?)\s*\d+)?$/i;
const STREET =
  /^\d+\w?,? .*\b(st|street|rd|road|ave|avenue|lane|ln|drive|dr|way|blvd|court|place|rue|calle|via)\b|(stra(ss|ß)e|str\.|weg|gasse|straat|laan|gatan|vej) \d/i;
const TITLE = /^(mr|mrs|ms|miss|dr|prof|herr|frau|mme|sra?)\.? \p{L}|, (mr|mrs|ms|miss)\b/iu;

const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Headings that say outright what they hold. */
const CONTACT_HEADING = new RegExp(
  `(?:^| )${oneOf(`e.?mail phone telephone tel telefon\\p{L}* teléfono téléphone mobile fax address adresse anschrift street
    ssn passport iban surname forename nickname login vorname nachname prénom apellidos? cognome фамилия телефон
    (?:first|last|full|given|family|middle|user).?name`)}(?: (?:no|nr|number|address|\\d))?$|姓名|氏名|電話|电话`,
  'u',
);

/** Headings under which words may be names, or may be kinds: a "customer" is Ann Lee, or "New". */
const PERSON_HEADING = new RegExp(
  `(?:^| )${oneOf(`customer client patient person people respondent participant student pupil employee member user contact
    owner manager agent rep representative salesperson seller buyer author doctor physician nurse teacher interviewer
    observer operator driver player athlete donor guest applicant candidate assignee by kunde mitarbeiter cliente клиент`)}s?(?: name)?$|^${oneOf(
    'name names nom nombre nome naam namn имя фио 名前 이름',
  )}$`,
  'u',
);

/** Headings under which words name things. */
const THING_HEADING = new RegExp(
  `(?:^| )${oneOf(`country countries nation state region province county district city town village place location site
    station store shop branch company firm brand product item model make car gene protein probe compound species taxon
    variety sample plot team school ticker symbol film movie song food geo land stadt pays ville país`)}s?(?: (?:name|id|code))?$`,
  'u',
);

/** Common given names that are seldom anything else. One in a few values is enough to tell a column of people. */
const GIVEN_NAMES = new Set(
  `aaron adam ahmed aisha alan alex alexander ali alice amanda amy ana andrea andreas andrew angela ann anna anne anthony
  antonio barbara ben bob brian carlos carmen carol catherine charles chen chris christopher claire daniel david dmitri
  donna edward elena elizabeth emily emma eric eva fatima francesco frank george giulia hannah hans helen henry hiroshi
  ivan jack james jan jane jason jean jennifer jessica joao joe john jorge jose joseph juan julia karen kate kevin kim
  laura lee li linda lisa lucas lucy luis marco margaret maria marie mark martin mary matthew michael michelle miguel mike
  mohamed mohammed muhammad nancy nicole olga oliver olivia omar patricia paul pedro peter pierre priya rachel rahul raj
  rebecca richard robert ryan sam sandra sara sarah sofia sophie stefan stephen steve steven susan thomas tom wei william
  yuki`.split(/\s+/),
);

const wordsOf = (heading: string): string =>
  heading
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

const shareOf = (values: string[], test: (value: string) => boolean): number =>
  values.filter(test).length / values.length;

const isContact = (value: string): boolean =>
  EMAIL.test(value) || STREET.test(value) || (PHONE.test(value) && !DATE.test(value));

const hasGivenName = (value: string): boolean =>
  TITLE.test(value) ||
  value
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .split(/[\s,._]+/)
    .some((word) => GIVEN_NAMES.has(word));

const isFullName = (value: string): boolean =>
  /^\p{Lu}[\p{L}\p{M}.'’-]*,?(?: [\p{L}\p{M}.'’-]+){0,2} \p{Lu}[\p{L}\p{M}.'’-]*$|^[\p{sc=Han}\p{sc=Hangul} ]{2,5}$/u.test(
    value,
  );

/** Whether there is evidence that a column's distinct values are contact details or people's names. */
export function arePersonal(heading: string, values: string[]): boolean {
  const words = wordsOf(heading);
  if (values.some((value) => EMAIL.test(value)) || shareOf(values, isContact) >= 0.3) return true;
  // "Has phone" is a flag.
  if (CONTACT_HEADING.test(words) && values.length > 2) return true;
  if (THING_HEADING.test(words)) return false;
  return shareOf(values, hasGivenName) >= 0.25 || (PERSON_HEADING.test(words) && shareOf(values, isFullName) >= 0.6);
}

const COULD_BE_A_NAME = /^[\p{L}\p{M}\s.,'’-]+$|\p{Lu}\p{Ll}+,? \p{Lu}\p{Ll}|\p{Ll}{2}[._]\p{Ll}{2}|^\d{10,}$/u;
const SERIAL = /^\p{L}{0,4}[-_# ]?\d/u;

/**
 * Whether a report may name rows by these values. Nothing tells a rare surname from a word, so words pass only under a
 * heading that says what things they name. Codes, such as C-1041 and YBR166C, pass.
 */
export function areSafeRowNames(heading: string, values: string[]): boolean {
  const words = wordsOf(heading);
  if (arePersonal(heading, values)) return false;
  if (THING_HEADING.test(words)) return true;
  const isOfPeople = PERSON_HEADING.test(words);
  return shareOf(values, (value) => COULD_BE_A_NAME.test(value) || (isOfPeople && !SERIAL.test(value))) <= 0.3;
}

/** A note may quote a cell that could not be read, which can be a contact detail that slid into the wrong column. */
export const withoutPersonal = (message: string): string =>
  message
    .replace(/"([^"]*)"/g, (quoted, cell: string) =>
      isContact(cell) || (isFullName(cell) && hasGivenName(cell)) ? '"(withheld)"' : quoted,
    )
    .replace(/[^\s@"(]+@[^\s@]+\.\p{L}{2,}/gu, '(withheld)');
