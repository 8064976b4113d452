// What JSDoc says of the code that follows it. Nothing checks a comment, so where its type leads to
// nothing in the repository, what the code itself shows stands.
import { groupedBy } from '@codegenie/probe-kit';
import {
  Flag,
  isCallable,
  UNKNOWN,
  type Declaration,
  type Term,
} from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { declaresType, type DocComment, type TypedTag } from './doc-comments';
import type { Walker } from './walker';

export interface DocumentedFunction {
  /** The function type that it is meant to have. */
  readonly type: Term | undefined;
  readonly this: Term | undefined;
  readonly parameters: readonly { readonly name: string; readonly type: Term }[];
}

const GAP = /(?:\s|\/\/.*){0,500}/y;
const SPACE = /\s*/y;

function past(gap: RegExp, text: string, offset: number): number {
  gap.lastIndex = offset;
  return gap.test(text) ? gap.lastIndex : offset;
}

export function documentedOr(documented: Term | undefined, shown: Term): Term {
  if (!documented) return shown;
  return shown === UNKNOWN ? documented : { op: 'first', terms: [documented, shown] };
}

export class DocTypes {
  readonly #walker: Walker;
  readonly #unread: Set<TypedTag>;
  /** Both are by the offset of the code that the tags are about. */
  readonly #tags = new Map<number, readonly TypedTag[]>();
  readonly #casts = new Map<number, TypedTag>();
  readonly #functions = new Map<Declaration, DocumentedFunction>();
  readonly #bases = new Map<Declaration, Term>();
  readonly #types = new Map<Declaration, Term>();

  constructor(walker: Walker, comments: readonly DocComment[]) {
    this.#walker = walker;
    this.#unread = new Set(comments.flatMap(({ tags }) => tags));
    const { text } = walker;
    for (const { end, tags } of comments) {
      const next = past(GAP, text, end);
      const cast = text[next] === '(' && tags.find(({ name }) => name === 'type');
      if (cast) this.#casts.set(past(SPACE, text, next + 1), cast);
      else if (!tags.some(declaresType)) this.#tags.set(next, tags);
    }
  }

  /** Each tag is read once. */
  read(
    tag: TypedTag | undefined,
    visit = (type: Node): Term => this.#walker.visit(type),
  ): Term | undefined {
    return tag && this.#unread.delete(tag) ? visit(tag.type) : undefined;
  }

  /** The `@type` of the code that starts here. */
  typeAt(offset: number): Term | undefined {
    return this.read(this.#tags.get(offset)?.find(({ name }) => name === 'type'));
  }

  /** The `@type` before the parentheses around this expression. */
  castOf({ start, end }: Node): Term | undefined {
    const tag = this.#casts.get(start);
    const { text } = this.#walker;
    return tag && text[past(SPACE, text, end)] === ')' ? this.read(tag) : undefined;
  }

  /** Reads the comment before a declaration that starts at this offset. */
  attach(declaration: Declaration, offset: number): void {
    const tags = this.#tags.get(offset);
    if (!tags || declaration.kind === 'import' || declaration.kind === 'export') return;
    const typeOf = (wanted: string): Term | undefined =>
      this.read(tags.find(({ name }) => name === wanted));
    this.#walker.body(declaration, () => {
      this.declareTemplates(declaration, tags);
      const base = declaration.kind === 'class' && typeOf('extends');
      if (base) this.#bases.set(declaration, base);
      const type = typeOf(isCallable(declaration) ? 'returns' : 'type');
      if (type) this.#types.set(declaration, type);
      if (!isCallable(declaration)) return;
      const parameters = this.#parametersIn(tags.filter(({ name }) => name === 'param'));
      this.#functions.set(declaration, { type: typeOf('type'), this: typeOf('this'), parameters });
    });
  }

  /** Declares each `@template` among the tags here, as a type parameter of `owner`. */
  declareTemplates(owner: Declaration, tags: readonly TypedTag[]): void {
    const templates = tags.filter((tag) => tag.name === 'template' && this.#unread.has(tag));
    const declared = templates.map((tag) => {
      const { subject, at } = tag;
      const place = { at, start: at, end: at + subject.length };
      return { tag, declaration: this.#walker.declare('type_parameter', subject, place) };
    });
    for (const { tag, declaration } of declared) {
      const bound = this.read(tag) ?? UNKNOWN;
      declaration.supertypes = bound === UNKNOWN ? [] : [bound];
      owner.typeParameters.push({ op: 'declared', declaration });
    }
  }

  /** The type arguments in a class's `@extends`. */
  argumentsOfBase(type: Declaration): Term[] {
    const stated = this.#bases.get(type);
    const base = stated?.op === 'unwrap' ? stated.of : stated;
    return base?.op === 'instance' ? base.arguments : [];
  }

  ofFunction(declaration: Declaration): DocumentedFunction | undefined {
    return this.#functions.get(declaration);
  }

  /** Any tag that is left still names types. */
  finish(): void {
    for (const tag of this.#unread) this.read(tag);
    for (const [declaration, type] of this.#types) {
      declaration.type = documentedOr(type, declaration.type ?? UNKNOWN);
      declaration.flags &= ~Flag.inferred;
    }
  }

  /** `options.size` is a field of the parameter `options`. */
  #parametersIn(tags: readonly TypedTag[]): DocumentedFunction['parameters'] {
    const walker = this.#walker;
    const byParameter = groupedBy(tags, ({ subject }) => subject.replace(/\..*/, ''));
    return Array.from(byParameter, ([name, [own, ...inner]]) => {
      const type = (own.subject === name ? this.read(own) : undefined) ?? UNKNOWN;
      const fields = inner.filter(({ subject }) => subject.lastIndexOf('.') === name.length);
      if (fields.length === 0) return { name, type };
      const place = { at: own.at, start: own.at, end: own.at };
      const declaration = walker.declare('object', '', place, Flag.abstract);
      declaration.supertypes = [type];
      for (const one of fields)
        walker.declareIn(
          declaration,
          'field',
          one.subject.slice(name.length + 1),
          place,
          Flag.implicit,
        ).type = this.read(one);
      return { name, type: { op: 'declared', declaration } };
    });
  }
}
