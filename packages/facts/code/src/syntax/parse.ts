// Parses with tree-sitter, and copies the tree out in one walk. Each call into WebAssembly costs
// about as much as parsing a token, so a reader never makes one.
import type { Language } from 'web-tree-sitter';
import { addressOf } from './cursor';
import type { LoadedParser } from './grammars';
import { SyntaxNode } from './node';

export interface Parsed {
  readonly root: SyntaxNode;
  /** What could not be parsed. A token that is missing has no width. */
  readonly errors: readonly (readonly [start: number, end: number])[];
}

interface Level {
  readonly parent: SyntaxNode;
  /** The run of comments that its next child would follow. */
  commentStart: number;
  commentEnd: number;
}

const ERROR = 'ERROR';

function typesOf(language: Language): (string | undefined)[] {
  return Array.from({ length: language.nodeTypeCount }, (_, id) =>
    language.nodeTypeIsNamed(id) ? (language.nodeTypeForId(id) ?? undefined) : undefined,
  );
}

function follows(text: string, end: number, start: number): boolean {
  return end >= 0 && start - end < 200 && /^[ \t]*\n?[ \t]*$/.test(text.slice(end, start));
}

function noteComment(level: Level, { source, start, end }: SyntaxNode): void {
  const startsLine = /(?:^|\n)[ \t]*$/.test(source.slice(Math.max(0, start - 80), start));
  const continues = follows(source, level.commentEnd, start) && source[start + 1] !== '*';
  if (!continues) level.commentStart = start;
  level.commentEnd = startsLine ? (source[end - 1] === '\n' ? end - 1 : end) : -1;
}

function add(level: Level, node: SyntaxNode): void {
  if (follows(node.source, level.commentEnd, node.start))
    node.comment = node.source.slice(level.commentStart, level.commentEnd);
  level.commentEnd = -1;
  level.parent.children.push(node);
}

/** The nodes take their text from `source`, which has the same positions as `code`. */
export type Parse = (code: string, source?: string) => Parsed | undefined;

export function parserFor({ parser, cursor }: LoadedParser): Parse {
  const { language } = parser;
  const types = language ? typesOf(language) : [];
  const comments = types.map((type) => type?.endsWith('comment'));
  const fields = language?.fields ?? [];

  function copy(tree: number, text: string, hasError: boolean): Parsed {
    const top = new SyntaxNode(text, '', '', 0, text.length);
    const errors: [number, number][] = [];
    const above: Level[] = [];
    for (let level: Level | undefined = { parent: top, commentStart: 0, commentEnd: -1 }; level;) {
      const id = cursor.typeId(tree);
      const type = id < types.length ? types[id] : ERROR;
      const isMissing = hasError && cursor.isMissing(tree) === 1;
      if (isMissing || type === ERROR) errors.push([cursor.start(tree), cursor.end(tree)]);
      if (type !== undefined && !isMissing) {
        const field = fields[cursor.fieldId(tree)] ?? '';
        const node = new SyntaxNode(text, type, field, cursor.start(tree), cursor.end(tree));
        const isComment = type !== ERROR && comments[id] === true;
        (isComment ? noteComment : add)(level, node);
        if (!isComment && cursor.toFirstChild(tree) === 1) {
          above.push(level);
          level = { parent: node, commentStart: 0, commentEnd: -1 };
          continue;
        }
      }
      while (level && cursor.toNextSibling(tree) !== 1)
        level = cursor.toParent(tree) === 1 ? above.pop() : undefined;
    }
    return { root: top.children[0] ?? top, errors };
  }

  return (code, source = code) => {
    const tree = parser.parse(code);
    if (!tree) return undefined;
    const { rootNode } = tree;
    const { hasError } = rootNode;
    // While it recovers from an error, a grammar's scanner can pass over the rest of the file.
    const reached = hasError ? (rootNode.lastChild?.endIndex ?? 0) : code.length;
    const rest = /\w/.test(code.slice(reached)) ? [[reached, code.length] as const] : [];
    const address = addressOf(tree);
    cursor.selectRoot(address);
    cursor.open(address);
    try {
      const { root, errors } = copy(address, source, hasError);
      return { root, errors: [...errors, ...rest] };
    } finally {
      cursor.close(address);
      tree.delete();
    }
  };
}
