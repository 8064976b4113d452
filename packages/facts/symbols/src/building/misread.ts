// The word before an error can be misread too. In `f(IN color_t shade)`, the type is taken for the
// parameter's name, and that parameter then hides the type in the rest of the function.
import type { Declaration } from '../model/declaration';
import type { Loose, Name, Site } from '../model/term';

const LAST_WORD = /([\p{L}_][\p{L}\p{N}_]*)[ \t*&]*$/u;
const LONGEST = 80;

export function wordBefore(text: string, offset: number): string | undefined {
  return LAST_WORD.exec(text.slice(Math.max(0, offset - LONGEST), offset))?.[1];
}

/** Those of the suspects that were read as nothing but a local, and each use of such a local. */
export function misreadWords(
  suspects: readonly Loose[],
  read: readonly (readonly (Site | Declaration)[])[],
  locals: Iterable<Name>,
): Loose[] {
  if (suspects.length === 0) return [];
  const keyOf = ({ name, line }: Site | Declaration): string => `${line} ${name}`;
  const known = new Set(read.flat().map(keyOf));
  const misread = suspects.filter((one) => !known.has(keyOf(one)));
  const firstLines = new Map(misread.toReversed().map(({ name, line }) => [name, line]));
  const hidden = [...locals]
    .filter(({ name, line, use }) => use !== 'none' && line >= (firstLines.get(name) ?? Infinity))
    .map(({ name, scope, line, use }): Loose => ({
      op: 'loose',
      name,
      scope,
      line,
      use,
      call: undefined,
    }));
  return [...misread, ...hidden];
}
