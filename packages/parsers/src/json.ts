import type { Result } from '@codegenie/errors';
import { visit, type JSONVisitor, type ParseOptions } from 'jsonc-parser';
import { MAX_DEPTH } from './limits';
import type { Node, ScalarNode } from './node';
import { bounded, refuse, type ParseProblem } from './problem';

type Container = Map<string, Node> | Node[];

const LENIENT: ParseOptions = { allowEmptyContent: true, allowTrailingComma: true };
const STRICT: ParseOptions = { allowEmptyContent: true };

/** Reads strict JSON. Of two equal keys the last wins, as in `JSON.parse`. */
export function parseJson(text: string): Result<Node, ParseProblem> {
  return bounded(text, 'badJson', (normalized) => {
    let commentLine: number | undefined;
    const root = read(normalized, STRICT, (_offset, _length, row) => (commentLine ??= row + 1));
    return commentLine === undefined ? root : refuse('badJson', commentLine);
  });
}

/** Reads JSON with comments and trailing commas. */
export function parseJsonc(text: string): Result<Node, ParseProblem> {
  return bounded(text, 'badJson', (normalized) => read(normalized, LENIENT));
}

function read(text: string, options: ParseOptions, onComment?: JSONVisitor['onComment']): Node {
  const roots: Node[] = [];
  visit(text, { ...treeBuilder(text, roots), onComment }, options);
  return roots[0] ?? refuse('empty');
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
