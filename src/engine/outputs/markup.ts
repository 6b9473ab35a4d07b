const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export const escaped = (text: string): string => text.replace(/[&<>"']/g, (character) => ENTITIES[character]);

/** HTML that is safe as it stands. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Fragment = Markup | string | number | null | false | Fragment[];

function render(fragment: Fragment): string {
  if (fragment instanceof Markup) return fragment.text;
  if (Array.isArray(fragment)) return fragment.map(render).join('');
  return fragment === null || fragment === false ? '' : escaped(String(fragment));
}

/** A template in which every value is escaped, unless it is markup already. */
export const markup = (parts: TemplateStringsArray, ...values: Fragment[]): Markup =>
  new Markup(parts.reduce((text, part, i) => text + render(values[i - 1]) + part));
