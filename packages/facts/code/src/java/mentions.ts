// The names that a file uses without importing them one by one: those of its own package, and
// those that a wildcard brings. Making a token of every word would take several times as long.
import { lineCounter } from '../scanner';

/**
 * `Name:line` with commas between, in the order of first use. `.name` is a call that may be of an extension.
 * An array would double the memos, and spaces would have the sanitizer search it as a command line.
 */
export type Mentions = string;

export interface MentionRules {
  /** Global. Group 1 is set where the name, group 2, is declared and not used. */
  readonly names: RegExp;
  /** The start and end of each comment and literal, in order. */
  readonly hidden: readonly number[];
  readonly imported: Iterable<string>;
}

export function mentionsIn(source: string, { names, hidden, imported }: MentionRules): Mentions {
  const firstUses = new Map<string, number>();
  const known = new Set(imported);
  let next = 0;
  names.lastIndex = 0;
  for (let match; (match = names.exec(source));) {
    while ((hidden[next + 1] ?? Infinity) <= match.index) next += 2;
    const name = match[2] ?? '';
    if ((hidden[next] ?? Infinity) <= match.index) names.lastIndex = hidden[next + 1] ?? 0;
    else if (match[1] !== undefined) known.add(name);
    else if (!firstUses.has(name)) firstUses.set(name, match.index);
  }
  const lineAt = lineCounter(source);
  const mentions: string[] = [];
  firstUses.forEach((offset, name) => {
    if (!known.has(name.startsWith('.') ? name.slice(1) : name))
      mentions.push(`${name}:${lineAt(offset)}`);
  });
  return mentions.join(',');
}

export function unpack(mentions: Mentions): { name: string; line: number }[] {
  if (mentions === '') return [];
  return mentions.split(',').map((one) => {
    const colon = one.indexOf(':');
    return { name: one.slice(0, colon), line: Number(one.slice(colon + 1)) };
  });
}
