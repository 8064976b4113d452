// Rewrites valid code that the grammar refuses. No position changes, and names are read from the original.
import { leavingOut, replacing, rewritten, type Rewrite } from '../../syntax/rewrites';
import type { Mended, Walker } from '../../syntax/walker';

/** A primary constructor has to be on the line of its class. */
const BEFORE_CONSTRUCTOR =
  /(?<=\bclass \w{1,200}(?:<[^\n]{1,200}>)?)\s(?:\s|\/\/.*\n|@\w+\b(?:\([^()\n]{0,200}\))?|internal|private|protected|public|actual){1,200}constructor\b/g;

const REWRITES: readonly Rewrite[] = [
  // A statement that starts with a name which could also be a modifier, as in `open(file)`.
  replacing(
    /(^[ \t]*|\{ )(?=(?:by|dynamic|where|abstract|external|final|infix|inline|internal|open|override|private|protected|public|sealed|vararg)(?:[(.]|\?\.| [={]))\w/gm,
    '$1_',
  ),
  replacing(/^([ \t]*)(?=(?:in|is|as)[\d_])\w/gm, '$1_'),
  replacing(/^([ \t]*)s(?=uspend \{)/gm, '$1_'),
  // Calls that look like accessors. A getter takes nothing, and a setter has a body.
  replacing(/^([ \t]*)(?:g(?=et\([^\s)])|s(?=et\((?![^()]{0,200}\)\s{0,200}[={:])))/gm, '$1_'),
  replacing(/(?<=[})] )[gs](?=et [\w(])/g, '_'),
  // The guard of a `when` branch becomes one more of its conditions.
  replacing(/^([ \t]*(?:!?is [\w.<>*?, ]{1,200}?|[A-Z][\w.]{0,200})) if /gm, '$1 ,  '),
  replacing(/^([ \t]*)else if (?!\()/gm, '$1        '),
  // A getter's annotations, where its property states no type, and a setter's.
  leavingOut(
    /(?<=\bva[lr] [\w.]{1,200}\r?\n)(?:[ \t]*@[\w.]+(?:\([^()\n]*\))?(?:\r?\n)?){1,8}(?=[ \t]*get\()/g,
  ),
  leavingOut(/^[ \t]*@[\w.]+(?:\([^()\n]*\))?(?=\s{1,200}(?:(?:for|while) \(|set\())/gm),
  leavingOut(/^[ \t]*context\(\w+: [^()\n]*\)|(?<=: )context\([^()\n]*\)/gm),
  // An explicit backing field.
  leavingOut(/\bfield(?<=\bval \w{1,200}: [^=\n]{1,200}\n[ \t]{0,200}field)(?= = )/g),
  replacing(/(?<=@)all:/g, 'get:'),
];

/** In `$$"…"`, it takes two dollars to start a template. */
const STRING_WITH_DOLLARS = /(?<!\$)(\${2,8})("""[^]{0,20000}?"""|"(?:[^"\\\n]|\\.){0,2000}")/g;

function withPlainTemplates(_: string, prefix: string, text: string): string {
  const plain = text.replace(/\$+/g, (run) =>
    (run.length < prefix.length ? '' : '$').padStart(run.length),
  );
  return ' '.repeat(prefix.length) + plain;
}

/** A literal or a comment, which is passed over, or else the space before a closing brace. */
const BEFORE_BRACE =
  /"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'\\?.'|`[^`\n]*`|\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<=\S)[ \t](?=[ \t]*\})/g;

/** The last member of a class has to end its line, which in `class Box { val size = 1 }` it does not. */
export const breakBeforeBraces: Rewrite = (code) =>
  code.replace(BEFORE_BRACE, (match) => (match.trim() === '' ? '\n' : match));

export function mend(source: string, walker: Walker): Mended {
  const code = source.includes('constructor')
    ? source.replace(BEFORE_CONSTRUCTOR, (gap) =>
        gap.replace(/\/\/.*|\s/g, (blank) => ' '.repeat(blank.length)),
      )
    : source;
  const plain = code.replace(STRING_WITH_DOLLARS, withPlainTemplates);
  return { code: rewritten(plain, REWRITES, walker), source };
}
