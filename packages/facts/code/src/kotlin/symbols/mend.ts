// Rewrites valid code that the grammar refuses. No position changes, and names are read from the original.
import type { Mended, Walker } from '../../syntax/walker';

/** A primary constructor has to be on the line of its class. */
const BEFORE_CONSTRUCTOR =
  /(?<=\bclass \w{1,200}(?:<[^\n]{1,200}>)?)\s(?:\s|\/\/.*\n|@\w+\b|internal|private|protected|public|actual){1,200}constructor\b/g;

const REWRITES: readonly (readonly [pattern: RegExp, replacement: string])[] = [
  // A statement that starts with a name which could also be a modifier, as in `open(file)`.
  [
    /^([ \t]*)(?=(?:by|dynamic|where|abstract|external|final|infix|inline|internal|open|override|private|protected|public|sealed|vararg)(?:[(.]|\?\.| [={]))\w/gm,
    '$1_',
  ],
  [/^([ \t]*)s(?=uspend \{)/gm, '$1_'],
  // Calls that look like accessors. A getter takes nothing, and a setter has a body.
  [/^([ \t]*)(?:g(?=et\([^\s)])|s(?=et\((?![^()]{0,200}\)\s{0,200}[={:])))/gm, '$1_'],
  [/(?<=[})] )[gs](?=et [\w(])/g, '_'],
  // The guard of a `when` branch becomes one more of its conditions.
  [/^([ \t]*(?:!?is [\w.<>*?, ]{1,200}?|[A-Z][\w.]{0,200})) if /gm, '$1 ,  '],
  [/^([ \t]*)else if (?!\()/gm, '$1        '],
];

/** These are taken out, and their words are kept as loose ones. */
const LEFT_OUT = [
  // A getter's annotations, where its property states no type.
  /(?<=\bva[lr] [\w.]{1,200}\r?\n)(?:[ \t]*@[\w.]+(?:\([^()\n]*\))?(?:\r?\n)?){1,8}(?=[ \t]*get\()/g,
  /^[ \t]*@[\w.]+(?:\([^()\n]*\))?(?=\s{1,200}(?:for|while) \()/gm,
  /^[ \t]*context\(\w+: [^()\n]*\)/gm,
];

/** In `$$"…"`, it takes two dollars to start a template. */
const STRING_WITH_DOLLARS = /(?<!\$)(\${2,8})("""[^]{0,20000}?"""|"(?:[^"\\\n]|\\.){0,2000}")/g;

function withPlainTemplates(_: string, prefix: string, text: string): string {
  const plain = text.replace(/\$+/g, (run) =>
    (run.length < prefix.length ? '' : '$').padStart(run.length),
  );
  return ' '.repeat(prefix.length) + plain;
}

export function mend(source: string, walker: Walker): Mended {
  let code = source.includes('constructor')
    ? source.replace(BEFORE_CONSTRUCTOR, (gap) =>
        gap.replace(/\/\/.*|\s/g, (blank) => ' '.repeat(blank.length)),
      )
    : source;
  code = code.replace(STRING_WITH_DOLLARS, withPlainTemplates);
  for (const [pattern, replacement] of REWRITES) code = code.replace(pattern, replacement);
  for (const pattern of LEFT_OUT)
    code = code.replace(pattern, (words, at: number) => {
      walker.looseWords(at, at + words.length);
      return words.replace(/\S/g, ' ');
    });
  return { code, source };
}
