/** HTML that is safe to put in a page. Only `markup` makes it, so all other text gets escaped. */
class Markup {
  readonly #html: string;

  constructor(html: string) {
    this.#html = html;
  }

  toString(): string {
    return this.#html;
  }
}

export type { Markup };

/** `false`, `null` and `undefined` stand for nothing. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** These would reorder or hide the text around them, so they are spelled out. */
const INVISIBLE = /(?!\n)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

function escaped(text: string): string {
  return text
    .replace(INVISIBLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

function htmlOf(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (content instanceof Markup) return content.toString();
  return typeof content === 'object' ? content.map(htmlOf).join('') : escaped(String(content));
}

/**
 * The one way into the page. A value is safe as an element's text or in a quoted attribute that is
 * not a URL. (Prettier would reflow a tag named `html`, and with it the hashed script and style.)
 */
export function markup(literals: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + htmlOf(values[index])).join(''));
}
