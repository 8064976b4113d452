// JavaScript with Flow types, which oxc-parser refuses. Babel's parser gives the same kind of tree,
// at several times the cost, so it is loaded only for such a file.
import { parse, type ParseError, type ParserOptions } from '@babel/parser';
import type { Node, Program } from 'oxc-parser';
import { commonJsExports } from './commonjs-exports';
import { declaredBy, declaredKinds } from './declarations';
import type { Found, FoundExport, FoundImport } from './found';
import { keyOf } from './literals';
import { importsBy, nodesAround } from './syntax-tree';

const OPTIONS: ParserOptions = {
  sourceType: 'unambiguous',
  allowReturnOutsideFunction: true,
  allowUndeclaredExports: true,
  attachComment: false,
  createImportExpressions: true,
  plugins: [
    ['estree', { classFeatures: true }],
    'jsx',
    ['flow', { all: true }],
    'decorators-legacy',
    'exportDefaultFrom',
  ],
};

/** Flow has `typeof` beside `type`. */
function isType(node: Node): boolean {
  const kind = 'importKind' in node ? node.importKind : 'exportKind' in node && node.exportKind;
  return String(kind).startsWith('type');
}

function staticImport(node: Node): FoundImport[] {
  if (!/^(?:Import|Export\w+)Declaration$/.test(node.type) || !('source' in node)) return [];
  if (node.source?.type !== 'Literal') return [];
  const names: readonly Node[] = 'specifiers' in node ? node.specifiers : [];
  const kind = isType(node) || (names.length > 0 && names.every(isType)) ? 'type' : 'static';
  return [{ start: node.source.start, specifier: String(node.source.value), kind }];
}

function exportsBy(node: Node, kinds: ReadonlyMap<string, string>): FoundExport[] {
  const { start } = node;
  if (node.type === 'ExportDefaultDeclaration')
    return [{ name: 'default', kind: 'default', start }];
  if (node.type === 'ExportAllDeclaration') {
    const name = (node.exported && keyOf(node.exported, false)) ?? '*';
    return [{ name, kind: 're-export', start, from: node.source.value }];
  }
  if (node.type !== 'ExportNamedDeclaration') return [];
  if (node.declaration)
    return declaredBy(node.declaration).map(([name, kind]) => ({ name, kind, start }));
  return node.specifiers.map((one) => {
    const name = keyOf(one.exported, false) ?? 'default';
    const kind = node.source ? 're-export' : kinds.get(keyOf(one.local, false) ?? '');
    return { name, kind: name === 'default' ? name : (kind ?? 'value'), start: one.exported.start };
  });
}

/** If it is not Flow either, gives the offset at which the parser stopped. */
export function parseFlow(text: string): Program | number {
  try {
    return parse(text, OPTIONS).program as unknown as Program;
  } catch (error) {
    return (error as Partial<ParseError>).pos ?? 0;
  }
}

export function findInFlow(text: string): Found | number {
  const program = parseFlow(text);
  if (typeof program === 'number') return program;
  const hints = Array.from(text.matchAll(/\b(?:require|import|exports)\b/g), ({ index }) => index);
  const nodes = nodesAround(program, hints);
  const kinds = declaredKinds(program);
  const exports = program.body.flatMap((node) => exportsBy(node, kinds));
  // A CommonJS file may export types with `export type`.
  const commonJs = exports.every(({ kind }) => kind === 'type' || kind === 'interface')
    ? nodes.flatMap((node) => commonJsExports(node, (name) => kinds.get(name)))
    : [];
  return {
    imports: [...program.body.flatMap(staticImport), ...nodes.flatMap(importsBy)],
    exports: [...exports, ...commonJs].sort((a, b) => a.start - b.start),
  };
}
