// The types that a docblock states, as PHPStan and Psalm write them.
import { either, Flag, NOTHING, unchecked, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { isImported, typeNamed } from './names';

export interface Tag {
  readonly type: Term;
  /** With its `$`, or `''`. */
  readonly variable: string;
  readonly at: number;
}

const NAME = /\$this|\\?[A-Za-z_][\w\\-]*(?:::[\w*]+)?/y;
const LITERAL = /'[^'\n]*'|"[^"\n]*"|-?\d[\d.]*/y;

function readType(walker: Walker, comment: string, offset: number, start: number): Tag {
  let at = start;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const text = pattern.exec(comment)?.[0];
    at += text?.length ?? 0;
    return text;
  }

  /** The keys of a shape and the parameters of a callable are not followed. */
  function skipBrackets(): void {
    for (
      let depth = 0;
      at < comment.length && (depth > 0 || /[{(]/.test(comment.charAt(at)));
      at += 1
    )
      depth += Number(/[{(]/.test(comment.charAt(at))) - Number(/[})]/.test(comment.charAt(at)));
  }

  function single(): Term {
    if (take(LITERAL)) return NOTHING;
    if (take(/\(/y)) {
      const inner = union();
      return take(/\)/y) ? inner : UNKNOWN;
    }
    const position = offset + at;
    const name = take(NAME);
    const given: Term[] = [];
    if (take(/<\s*/y)) {
      do given.push(union());
      while (take(/\s*,\s*/y));
      take(/\s*>/y);
    }
    skipBrackets();
    if (name === 'class-string') return given[0] ? { op: 'class', of: given[0] } : UNKNOWN;
    if (name === undefined || name.includes('::')) return UNKNOWN;
    const type = typeNamed(walker, name, position, given);
    // It may be an alias that `@phpstan-type` made, and is then no class from outside.
    const mayBeAlias = type.op === 'instance' && given.length === 0 && !isImported(walker, name);
    return mayBeAlias ? unchecked(type) : type;
  }

  function union(): Term {
    const terms: Term[] = [];
    do {
      take(/\?/y);
      let type = single();
      while (take(/\[\]/y)) type = walker.builtin('_array', [type]);
      terms.push(type);
    } while (take(/ *[|&] *(?![$.])|\|/y));
    return either(terms);
  }

  const before = take(/\$(?!this\b)\w+ +/y);
  const type = union();
  const variable = before ?? take(/(?::\s*\S+)? +&?(?:\.{3})?\$\w+/y) ?? '';
  return { type, variable: /\$\w+/.exec(variable)?.[0] ?? '', at: offset + at };
}

/** `names` is a pattern, such as `param`. */
export function tagsOf(
  walker: Walker,
  { comment, source, start }: SyntaxNode,
  names: string,
): Tag[] {
  if (!comment?.includes('@')) return [];
  const offset = source.lastIndexOf(comment, start);
  const pattern = new RegExp(`@(?:phpstan-|psalm-)?(?:${names})[ \\t]+(?!\\$\\w+ +[a-z]+ )`, 'g');
  return Array.from(comment.matchAll(pattern), ({ 0: tag, index }) =>
    readType(walker, comment, offset, index + tag.length),
  );
}

/** They are declared as `<T>`, since a class or a member may have the same name. */
export function declareTemplates(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const { comment = '', start } = node;
  for (const [, name = ''] of comment.matchAll(
    /@(?:phpstan-|psalm-)?template(?:-co\w+)? +(\w+)/g,
  )) {
    const place = { at: start, start, end: start };
    const declaration = walker.declare('type_parameter', `<${name}>`, place, Flag.implicit);
    owner.typeParameters.push({ op: 'declared', declaration });
  }
}

/** A docblock can say more than the stated type, as of an array's items, but it is not checked. */
export function statedType(
  walker: Walker,
  type: SyntaxNode | undefined,
  tag: Tag | undefined,
): Term | undefined {
  const stated = type && walker.visit(type);
  const isVague = !type || /\b(?:array|iterable|mixed|object|self|string)\b/.test(type.text);
  const isGeneric = tag?.type.op === 'instance' && tag.type.arguments.length > 0;
  if (!tag || !(isVague || isGeneric)) return stated;
  return stated ? { op: 'first', terms: [tag.type, stated] } : tag.type;
}
