// The names that a file uses without importing them one by one: those of its own package, and
// those that a wildcard brings. Making a token of every word would take several times as long.
import { lineCounter } from '../scanner';
import { pack, type NameAt, type NameList } from './name-list';

export interface MentionRules {
  /** Global. Group 1 is set where the name, group 2, is declared and not used. */
  readonly names: RegExp;
  /** The start and end of each comment and literal, in order. */
  readonly hidden: readonly number[];
  readonly imported: Iterable<string>;
}

/** In the order of first use. `.name` is a call that may be of an extension. */
export function mentionsIn(source: string, { names, hidden, imported }: MentionRules): NameList {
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
  const mentions: NameAt[] = [];
  firstUses.forEach((offset, name) => {
    if (!known.has(name.startsWith('.') ? name.slice(1) : name))
      mentions.push({ name, line: lineAt(offset) });
  });
  return pack(mentions);
}
