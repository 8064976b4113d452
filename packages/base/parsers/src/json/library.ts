import { visit, type JSONVisitor } from 'jsonc-parser';
import { MAX_DEPTH } from '../limits';
import type { Node, ScalarNode } from '../node';
import { refuse } from '../problem';

type Container = Map<string, Node> | Node[];

export type Dialect = 'json' | 'jsonc';

export function readWithLibrary(text: string, dialect: Dialect): Node {
  const roots: Node[] = [];
  let commentRow: number | undefined;
  visit(
    text,
    { ...treeBuilder(text, roots), onComment: (_offset, _length, row) => (commentRow ??= row) },
    { allowEmptyContent: true, allowTrailingComma: dialect === 'jsonc' },
  );
  // Comments alone make an empty file in either dialect.
  const root = roots[0] ?? refuse('empty');
  return dialect === 'json' && commentRow !== undefined ? refuse('badJson', commentRow + 1) : root;
}

/** The library counts rows from 0. */
function treeBuilder(text: string, roots: Node[]): JSONVisitor {
  const outer: Container[] = [];
  let current: Container = roots;
  let key = '';
  let keyRow = 0;

  const lineOf = (row: number): number => (Array.isArray(current) ? row : keyRow) + 1;
  const add = (node: Node): void => {
    if (Array.isArray(current)) current.push(node);
    else current.set(key, node);
  };
  const open = (node: Node, container: Container): void => {
    add(node);
    if (outer.push(current) > MAX_DEPTH) refuse('tooDeep', node.line);
    current = container;
  };
  const close = (): void => {
    current = outer.pop() ?? roots;
  };

  return {
    onObjectProperty(name, _offset, _length, row): void {
      key = name;
      keyRow = row;
    },
    onObjectBegin(_offset, _length, row): void {
      const entries = new Map<string, Node>();
      open({ kind: 'map', line: lineOf(row), entries }, entries);
    },
    onArrayBegin(_offset, _length, row): void {
      const items: Node[] = [];
      open({ kind: 'list', line: lineOf(row), items }, items);
    },
    onLiteralValue(value: ScalarNode['value'], offset, length, row): void {
      const written = typeof value === 'string' ? value : text.slice(offset, offset + length);
      add({ kind: 'scalar', line: lineOf(row), value, text: written });
    },
    onObjectEnd: close,
    onArrayEnd: close,
    onError: (_code, _offset, _length, row) => refuse('badJson', row + 1),
  };
}
