// Valid declarations that the grammar gets wrong.
import { moved } from '../../syntax/fragment';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Mended, Walker } from '../../syntax/walker';

const BEFORE_CONSTRUCTOR =
  /(?<=\bclass \w{1,200}(?:<[^\n]{1,200}>)?)\s(?:\s|\/\/.*\n|@\w+\b|internal|private|protected|public|actual){1,200}constructor\b/g;
/** As in `open(file)`, where a statement starts with a name that could also be a modifier. */
const NAME_LIKE_KEYWORD =
  /^([ \t]*)(?=(?:by|dynamic|where|abstract|external|final|infix|inline|internal|open|override|private|protected|public|sealed|vararg)(?:[(.]|\?\.| [={]))\w/gm;
/** A getter takes nothing, and a setter has a body. */
const CALL_LIKE_ACCESSOR =
  /^([ \t]*)(?:g(?=et\([^\s)])|s(?=et\((?![^()]{0,200}\)\s{0,200}[={:])))/gm;
/** Those of a getter, where its property states no type. */
const GETTER_ANNOTATIONS =
  /(?<=\bva[lr] [\w.]{1,200}\r?\n)(?:[ \t]*@[\w.]+(?:\([^()\n]*\))?(?:\r?\n)?){1,8}(?=[ \t]*get\()/g;
const DECLARATION = /^(?:[a-z]+ ){0,8}(?:fun|class|interface|object|val|var)\b/m;

/** A primary constructor has to be on the line of its class. */
function joinConstructors(text: string): string {
  if (!text.includes('constructor')) return text;
  return text.replace(BEFORE_CONSTRUCTOR, (gap) =>
    gap.replace(/\/\/.*|\s/g, (blank) => ' '.repeat(blank.length)),
  );
}

/** Rewrites them into what the grammar takes. No position changes. */
export function mend(text: string, walker: Walker): Mended {
  const code = joinConstructors(text)
    .replace(CALL_LIKE_ACCESSOR, '$1_')
    .replace(NAME_LIKE_KEYWORD, '$1_')
    .replace(GETTER_ANNOTATIONS, (annotations, at: number) => {
      walker.looseWords(at, at + annotations.length);
      return annotations.replace(/\S/g, ' ');
    });
  return { code, source: text };
}

function visitBefore(walker: Walker, node: SyntaxNode, end: number): void {
  if (node.end <= end) walker.visit(node);
  else if (node.start < end) for (const child of node.children) visitBefore(walker, child, end);
}

/** An annotated declaration can come out as an expression, so it is parsed again without its annotations. */
function readAnnotated(walker: Walker, node: SyntaxNode): void {
  const at = node.text.search(DECLARATION);
  const parsed = at < 0 ? undefined : walker.parse(`${node.text.slice(at)}\n`);
  if (!parsed || parsed.errors.length > 0) return void walker.visit(node);
  const { children } = moved(parsed.root, node.source, node.start + at);
  if (children[0]) children[0].comment = node.comment;
  visitBefore(walker, node, node.start + at);
  walker.visitAll(children);
}

export const sourceFile: Handler = (walker, { children }) => {
  children.forEach((node, at) => {
    const next = children[at + 1];
    if (node.type !== 'annotated_expression') return void walker.visit(node);
    if (next && !DECLARATION.test(node.text)) next.comment ??= node.comment;
    readAnnotated(walker, node);
  });
  return undefined;
};
