// Walks a tree-sitter tree for a language's reader. The reader gives a handler for each type of node
// that means something. Any other node is only looked through.
import { err, ok } from '@codegenie/errors';
import { Builder, isType, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Place, Term } from '@codegenie/symbols/building';
import type { SymbolReading } from '../symbols/symbol-language';
import type { Grammar } from './grammar-files';
import { loadParser } from './grammars';
import type { SyntaxNode } from './node';
import { parserFor, type Parse } from './parse';
import { rewritten, type Rewrite } from './rewrites';

/** `expected` is the type that the code around the node asks for. An expression gives its value. */
export type Handler = (walker: Walker, node: SyntaxNode, expected?: Term) => Term | undefined;

export type Handlers = Readonly<Record<string, Handler>>;

/** The function that is being read. */
export interface Body {
  readonly expected: Term | undefined;
  readonly returned: Term[];
  readonly yielded: Term[];
}

export class Walker extends Builder {
  /** Whether this is a part of the language's library, and not a repository's file. */
  readonly isLibrary: boolean;
  function: Body = { expected: undefined, returned: [], yielded: [] };
  /** For code that the grammar leaves as tokens, such as a macro's arguments. */
  parse: Parse = () => undefined;
  readonly #handlers: ReadonlyMap<string, Handler>;

  constructor(
    text: string,
    visibility: ConstructorParameters<typeof Builder>[1],
    handlers: ReadonlyMap<string, Handler>,
    isLibrary: boolean,
  ) {
    super(text, visibility);
    this.#handlers = handlers;
    this.isLibrary = isLibrary;
  }

  /** The nearest type or extension around the current place. */
  get type(): Declaration | undefined {
    let at: Declaration | undefined = this.owner;
    while (at && !isType(at) && at.kind !== 'extension') at = at.parent;
    return at;
  }

  get self(): Term {
    const declaration = this.type;
    return declaration ? { op: 'self', declaration } : UNKNOWN;
  }

  get super(): Term {
    const declaration = this.type;
    return declaration ? { op: 'super', declaration } : UNKNOWN;
  }

  /** What `super` means in the class of that name, if it is one around the current place. */
  superOf(dotted: string): Term | undefined {
    const name = dotted.slice(dotted.lastIndexOf('.') + 1);
    let at: Declaration | undefined = this.owner;
    while (at && (at.name !== name || !isType(at) || at.kind === 'interface')) at = at.parent;
    return at && { op: 'super', declaration: at };
  }

  visit(node: SyntaxNode | undefined, expected?: Term): Term {
    if (!node) return UNKNOWN;
    const handler = this.#handlers.get(node.type);
    if (handler) return handler(this, node, expected) ?? UNKNOWN;
    for (const child of node.children) this.visit(child);
    return UNKNOWN;
  }

  visitAll(nodes: readonly SyntaxNode[] = [], expected?: Term): Term[] {
    return nodes.map((node) => this.visit(node, expected));
  }

  /** Reads a function's body, and gives what its `return` and `yield` handlers noted. */
  returning(expected: Term | undefined, read: () => void): Body {
    const outer = this.function;
    const body: Body = { expected, returned: [], yielded: [] };
    this.function = body;
    read();
    this.function = outer;
    return body;
  }
}

/** Its signature ends where `body` starts. */
export function placeOf(node: SyntaxNode, name: SyntaxNode | undefined, body?: SyntaxNode): Place {
  const { start, end, comment } = node;
  return { at: name?.start ?? start, start, end, headEnd: body?.start, comment };
}

/** A long sum nests as deeply as it is long, so its operands are gathered without recursion. */
export function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === node.type; left = left.children[0])
    operands.push(...left.children.slice(1).reverse());
  return [...(left ? [left] : []), ...operands.reverse()];
}

export const ignore: Handler = () => undefined;

/** For a node whose locals end with it. */
export const block: Handler = (walker, node) =>
  void walker.block(() => walker.visitAll(node.children));

/** For brackets and their like, which give the value of what they hold. */
export const transparent: Handler = (walker, node, expected) =>
  walker.visitAll(node.children, expected).at(-1);

export function literal(type: string): Handler {
  return (walker, node) => {
    walker.visitAll(node.children);
    return walker.builtin(type);
  };
}

export interface Mended {
  readonly code: string;
  /** What the nodes take their text from, if not `code`. */
  readonly source?: string;
}

interface Mending {
  /** Prepares each file for the grammar, and keeps every position. */
  readonly mend?: (text: string, walker: Walker, extension: string) => Mended;
  /** For a second try, where the first left errors. So they cost other files nothing. */
  readonly rewrites?: readonly Rewrite[];
}

export function treeReader(
  grammar: Grammar,
  visibility: ConstructorParameters<typeof Builder>[1],
  handlers: Handlers,
  { mend, rewrites = [] }: Mending,
): SymbolReading['read'] {
  const table = new Map(Object.entries(handlers));
  let parse: Promise<Parse> | undefined;
  return async (text, extension) => {
    const parser = await (parse ??= loadParser(grammar).then(parserFor));
    const walker = new Walker(text, visibility, table, extension === '');
    walker.parse = parser;
    const { code, source = code } = mend?.(text, walker, extension) ?? { code: text };
    const first = parser(code, source);
    const second = first?.errors.length ? rewritten(code, rewrites, walker) : code;
    const parsed = second === code ? first : parser(second, source);
    if (!parsed) return err({ code: 'BAD_SYNTAX', message: 'the code cannot be parsed' });
    walker.visit(parsed.root);
    let covered = -1;
    for (const [start, end] of parsed.errors) {
      if (end > covered) walker.unparsed(start, end);
      covered = Math.max(covered, end);
    }
    return ok({ ...walker.finish(), shared: null });
  };
}
