// JSDoc comments, with their types parsed as the TypeScript that they nearly are.
import type { Comment, Node, parseSync } from 'oxc-parser';
import { tagsIn, type DocTag } from '../doc-tags';
import { spaces } from '../../spaces';
import { closureFunctionIn } from './closure-function';

export interface TypedTag {
  readonly name: string;
  /** For `@import`, the whole statement. */
  readonly type: Node;
  /** The name that follows the type, as in `@param {Cart} [cart]`. It may be empty. */
  readonly subject: string;
  /** The offset of that name. */
  readonly at: number;
}

export interface DocComment extends Pick<Comment, 'start' | 'end'> {
  readonly tags: readonly TypedTag[];
}

const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['arg', 'param'],
  ['argument', 'param'],
  ['return', 'returns'],
  ['prop', 'property'],
  ['augments', 'extends'],
]);
const ALIAS = 'type T=';
/** The parser recurses, and a longer type is a table that nobody calls a method on. */
const LONGEST_TYPE = 2000;
const LINE_STARS = /(?<=\n[ \t]{0,80})\*/g;
/** What only Closure has: `?Cart`, `Cart?`, `!Cart`, `Cart=` and the dot of `Array.<Cart>`. */
const CLOSURE_MARKS =
  /(?<![\w$)\]>])[?!](?=[\w$({])|(?<=[\w$)\]>])[?!](?=\s*(?:$|[,|>)]))|=(?=\s*$)|\.(?=<)/g;
const REST = /^\s*\.{3}/;
const SUBJECT = /^\}[\s*]*\[?([\w$.]*)/;
const CALLBACK = /^[\s*]*([\w$]+)/;
/** As in `@template K, V` and `@template {Item} [T=Item]`. */
const TEMPLATE = /^\}?[ \t]*(?:const )?\[?[\w$]+(?:[ \t]*,[ \t]*[\w$]+)*/;
const IMPORTED = /^[^'"]*['"][^'"\n]*['"]/;

/** Whether it declares a type, so that the tags after it are not about the code that follows. */
export function declaresType({ name }: TypedTag): boolean {
  return name === 'typedef' || name === 'callback';
}

/** A copy of a tree, further on in the file. */
function moved<Tree>(tree: Tree, by: number): Tree {
  if (typeof tree !== 'object' || tree === null) return tree;
  if (Array.isArray(tree)) return tree.map((one: unknown) => moved(one, by)) as Tree;
  const copy: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(tree))
    copy[key] = key === 'start' || key === 'end' ? Number(value) + by : moved(value, by);
  return copy as Tree;
}

/** A tag whose type cannot be parsed is taken as `any`, and a comment with no type is left out. */
export function docCommentsOf(comments: readonly Comment[], parse: typeof parseSync): DocComment[] {
  // A file names the same few types again and again.
  const statements = new Map<string, Node | undefined>();

  function statementOf(code: string): Node | undefined {
    if (!statements.has(code) && code.length < LONGEST_TYPE) {
      const { errors, program } = parse('', code, { lang: 'ts', preserveParens: false });
      statements.set(code, errors.length === 0 ? program.body[0] : undefined);
    }
    return statements.get(code);
  }

  function typeOf(written: string, start: number): Node {
    const text = written.replace(LINE_STARS, ' ').replace(CLOSURE_MARKS, ' ');
    const closure = closureFunctionIn(text, start, typeOf);
    if (closure) return closure;
    const statement = statementOf(ALIAS + text.replace(REST, spaces));
    const span = { start, end: start + text.length };
    if (statement?.type !== 'TSTypeAliasDeclaration') return { type: 'TSAnyKeyword', ...span };
    const type = moved(statement.typeAnnotation, start - ALIAS.length);
    return REST.test(text) ? { type: 'TSArrayType', elementType: type, ...span } : type;
  }

  function typed({ name, text, start, head }: DocTag): TypedTag[] {
    if (name === 'import') {
      const statement = statementOf(
        name + (IMPORTED.exec(text)?.[0].replace(LINE_STARS, ' ') ?? ''),
      );
      return statement
        ? [{ name, type: moved(statement, start - name.length), subject: '', at: start }]
        : [];
    }
    const untyped: Node = { type: 'TSAnyKeyword', start, end: start };
    if (name === 'callback') {
      const [lead = '', subject = ''] = CALLBACK.exec(text) ?? [];
      return [{ name, type: untyped, subject, at: start + lead.length - subject.length }];
    }
    const opening = head.indexOf('{') + 1;
    if (name === 'template') {
      const list = TEMPLATE.exec(text.slice(head.length))?.[0] ?? '';
      // A bound holds for the first name only.
      return Array.from(
        list.matchAll(/(?!const )(?<![\w$])[\w$]+/g),
        ({ 0: subject, index }, position) => ({
          name,
          type:
            head !== '' && position === 0 ? typeOf(head.slice(opening), start + opening) : untyped,
          subject,
          at: start + head.length + index,
        }),
      );
    }
    if (head === '') return [];
    const [lead = '', subject = ''] = SUBJECT.exec(text.slice(head.length)) ?? [];
    const type = typeOf(head.slice(opening), start + opening);
    const at = start + head.length + lead.length - subject.length;
    return [{ name: SYNONYMS.get(name) ?? name, type, subject, at }];
  }

  return comments
    .map((comment) => ({
      start: comment.start,
      end: comment.end,
      tags: tagsIn(comment).flatMap(typed),
    }))
    .filter(({ tags }) => tags.length > 0);
}
