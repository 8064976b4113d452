// Walks an ESTree for the handlers in this folder. A node that has none is only looked through.
import { Builder, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Place, Term } from '@codegenie/symbols/building';
import type { Comment, Node, ParserOptions } from 'oxc-parser';
import type { DocComment } from './doc-comments';
import { DocTypes, documentedOr } from './doc-types';

export type NodeOf<Type extends Node['type']> = Node & { type: Type };

export type Handlers = {
  readonly [Type in Node['type']]?: (
    walker: Walker,
    node: NodeOf<Type>,
    expected?: Term,
  ) => Term | undefined;
};

/** The function that is being read. */
export interface Frame {
  readonly this: Term;
  readonly expected: Term | undefined;
  readonly returned: Term[];
}

interface Source {
  readonly text: string;
  readonly dialect: ParserOptions['lang'];
  readonly comments: readonly Comment[];
  /** Those of them whose types count. */
  readonly docComments: readonly DocComment[];
  /** Whether `$count` reads the store `count`, as in Svelte. */
  readonly hasStores: boolean;
}

const RUNES = new Set(['state', 'derived', 'effect', 'props', 'bindable', 'inspect', 'host']);

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

export class Walker extends Builder {
  readonly isTyped: boolean;
  /** It is a declaration file. */
  readonly isAmbient: boolean;
  readonly #hasStores: boolean;
  readonly docs: DocTypes;
  frame: Frame = { this: UNKNOWN, expected: undefined, returned: [] };
  /** The `export` around the declaration that is being read. */
  exporter: Node | undefined;
  /** A script has no imports and no exports, and shares all that it declares. */
  isModule = false;
  hasDefault = false;
  sureAssignments: ReadonlySet<Node> = new Set();
  /** Those that are exported apart from their declarations. */
  readonly exportedNames: string[] = [];
  readonly #satisfied = new Map<Node, Term>();
  readonly #handlers: Handlers;
  /** By the offset of the code that follows each. */
  readonly #comments = new Map<number, Comment>();

  constructor({ text, dialect, comments, docComments, hasStores }: Source, handlers: Handlers) {
    super(text, { scoping: 'hoisted', hasImplicitReceiver: false });
    this.isTyped = dialect !== 'jsx';
    this.isAmbient = dialect === 'dts';
    this.#hasStores = hasStores;
    this.docs = new DocTypes(this, docComments);
    this.#handlers = handlers;
    const gap = /[ \t]*\n?[ \t]*/y;
    for (const comment of comments) {
      const above = this.#comments.get(comment.start);
      gap.lastIndex = comment.end;
      const isTrailing = /\S[ \t]*$/.test(
        text.slice(Math.max(0, comment.start - 40), comment.start),
      );
      if (gap.test(text) && !isTrailing)
        this.#comments.set(
          gap.lastIndex,
          above && (comment.type === 'Line' || above.type === 'Block') ? above : comment,
        );
    }
  }

  override declare(kind: Kind, name: string, place: Place, flags?: number): Declaration {
    const declaration = super.declare(kind, name, place, flags);
    this.docs.attach(declaration, place.start);
    return declaration;
  }

  override declareIn(
    owner: Declaration,
    kind: Kind,
    name: string,
    place: Place,
    flags?: number,
  ): Declaration {
    const declaration = super.declareIn(owner, kind, name, place, flags);
    this.docs.attach(declaration, place.start);
    return declaration;
  }

  visit(node: Node | null | undefined, expected?: Term): Term {
    if (!node) return UNKNOWN;
    const cast = this.docs.castOf(node);
    if (cast) return documentedOr(cast, this.visit(node, cast));
    const handler = this.#handlers[node.type] as Handlers['Program'] | undefined;
    if (handler) return handler(this, node as NodeOf<'Program'>, expected) ?? UNKNOWN;
    for (const child of Object.values(node) as unknown[]) {
      if (isNode(child)) this.visit(child);
      else if (Array.isArray(child)) for (const one of child) if (isNode(one)) this.visit(one);
    }
    return UNKNOWN;
  }

  visitAll(nodes: readonly (Node | null)[] | null | undefined, expected?: Term): Term[] {
    return nodes?.map((node) => this.visit(node, expected)) ?? [];
  }

  /** The type that a value is checked against by `satisfies`, under whatever `bare` takes off. It is read once. */
  satisfiedBy(node: Node): Term | undefined {
    if (bare(node) === node || !('expression' in node) || !isNode(node.expression))
      return undefined;
    const inner = this.satisfiedBy(node.expression);
    if (node.type !== 'TSSatisfiesExpression') return inner;
    const type = this.#satisfied.get(node) ?? this.visit(node.typeAnnotation);
    this.#satisfied.set(node, type);
    return type;
  }

  /** The store that this name reads, if it reads one. */
  storeBehind(name: string): string | undefined {
    const store = name.slice(1);
    const isOfStore = this.#hasStores && name.startsWith('$') && !RUNES.has(store);
    return isOfStore && !this.peek(name) && this.peek(store) ? store : undefined;
  }

  inFrame<Result>(frame: Frame, read: () => Result): Result {
    const outer = this.frame;
    this.frame = frame;
    const result = read();
    this.frame = outer;
    return result;
  }

  /** `whole` is the statement or member, and its signature ends where `body` starts. */
  placeOf(whole: Node, name: Node | null | undefined, body?: Node | null): Place {
    const start = this.isExported(whole)
      ? Math.min(this.exporter?.start ?? 0, whole.start)
      : whole.start;
    const comment = this.#comments.get(start);
    const decorators = 'decorators' in whole ? whole.decorators : undefined;
    return {
      at: name?.start ?? whole.start,
      start,
      end: whole.end,
      headStart: Math.max(whole.start, decorators?.at(-1)?.end ?? 0),
      headEnd: body?.start,
      comment: comment && this.text.slice(comment.start, comment.end),
    };
  }

  isExported(node: Node): boolean {
    return (
      this.exporter !== undefined &&
      'declaration' in this.exporter &&
      this.exporter.declaration === node
    );
  }
}

/** The name of a key, or of an import or export, unless it is computed. */
export function nameOf(key: Node | null | undefined, isComputed = false): string | undefined {
  if (key?.type === 'Literal') return String(key.value);
  if (isComputed) return undefined;
  if (key?.type === 'PrivateIdentifier') return `#${key.name}`;
  return key?.type === 'Identifier' || key?.type === 'JSXIdentifier' ? key.name : undefined;
}

/** Without the casts and checks that change only its type. */
export function bare(node: Node): Node {
  const isWrapper =
    node.type === 'TSSatisfiesExpression' ||
    node.type === 'TSNonNullExpression' ||
    node.type === 'ChainExpression' ||
    (node.type === 'TSAsExpression' &&
      nameOf(Reflect.get(node.typeAnnotation, 'typeName') as Node) === 'const');
  return isWrapper ? bare(node.expression) : node;
}

/** A long sum nests as deeply as it is long, so its operands are gathered without recursion. */
export function operandsOf(node: NodeOf<'BinaryExpression' | 'LogicalExpression'>): Node[] {
  const operands: Node[] = [];
  let left: Node = node;
  for (; left.type === node.type && left.operator === node.operator; left = left.left)
    operands.push(left.right);
  return [left, ...operands.reverse()];
}
