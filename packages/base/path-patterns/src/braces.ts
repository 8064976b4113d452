const MAX_EXPANSIONS = 4096;

/** The innermost `{a,b}` group, with the text around it. */
function splitGroup(
  pattern: string,
): { before: string; choices: string[]; after: string } | undefined {
  let open = -1;
  for (let at = 0; at < pattern.length; at += 1) {
    if (pattern[at] === '\\') at += 1;
    else if (pattern[at] === '{') open = at;
    else if (pattern[at] === '}' && open >= 0) {
      const choices = pattern.slice(open + 1, at).split(',');
      if (choices.length > 1)
        return { before: pattern.slice(0, open), choices, after: pattern.slice(at + 1) };
      open = -1;
    }
  }
  return undefined;
}

/** Expands `{a,b}` groups. A pattern that would explode is taken literally. */
export function expandBraces(pattern: string): string[] {
  const pending = [pattern];
  const expanded = new Set<string>();
  for (const current of pending) {
    const group = splitGroup(current);
    if (!group) expanded.add(current);
    else if (pending.length + group.choices.length > MAX_EXPANSIONS) return [pattern];
    else pending.push(...group.choices.map((choice) => group.before + choice + group.after));
  }
  return [...expanded];
}
