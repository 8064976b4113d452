// The words that are kept of a definition. They never hold its body, nor a default that is a string.

export interface Description {
  readonly signature: string;
  /** The first line. */
  readonly documentation: string;
}

const LONGEST_SIGNATURE = 300;
const LONGEST_DOCUMENTATION = 160;
/** No more than this is looked at. */
const WINDOW = 2000;

const STRING_OR_COMMENT =
  /((?:=|=>)\s*\w{0,2})?("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)|\/\*[^]*?\*\/|(?<=\s)(?:\/\/|# |#pragma |#nullable ).*/g;

const FOR_A_TOOL =
  /^(?:(?:eslint|oxlint)-(?:dis|en)able|(?:prettier|biome)-ignore|nolint\b|go:\w|rubocop:|pylint:|noinspection )/;

function cut(text: string, longest: number): string {
  return text.length > longest
    ? `${Array.from(text)
        .slice(0, longest - 1)
        .join('')}…`
    : text;
}

function withoutValues(_all: string, assignment?: string, literal = ''): string {
  if (assignment === undefined) return literal;
  return assignment + (literal.length > 2 ? '…' : literal);
}

export function signatureOf(head: string, keepsStrings: boolean): string {
  const window = head.slice(0, WINDOW);
  const plain = keepsStrings
    ? window.replace(STRING_OR_COMMENT, '$1$2')
    : window.replace(STRING_OR_COMMENT, withoutValues);
  const line = plain.includes('\n')
    ? plain.replace(/(?<=[([])\s+|,?\s+(?=[)\]])/g, '').replace(/\s+/g, ' ')
    : plain;
  // Unspaced, a default such as `token=None` would be masked as a secret. No string is left to be one.
  const spaced = keepsStrings ? line : line.replace(/(?<=\w)=(?![=>(])/g, ' = ');
  return cut(spaced.trim().replace(/ ?(?:[{;:=]|=>)$/, ''), LONGEST_SIGNATURE);
}

/** Takes a comment or a docstring with its marks. */
export function firstLineOf(comment: string): string {
  for (const line of comment.slice(0, WINDOW).split('\n')) {
    const words = line
      .replace(/^\s*(?:\/\*+!?|\*+(?!\/)|\/\/+!?|#+|[rRuU]?(?:"""|'''|["']))/, '')
      .replace(/(?:\*+\/|"""|''')\s*$|<\/?(?:summary|p)>/g, '')
      .trim();
    if (FOR_A_TOOL.test(words)) continue;
    if (words.startsWith('@')) return '';
    if (/[\p{L}\d]/u.test(words)) return cut(words, LONGEST_DOCUMENTATION);
  }
  return '';
}
