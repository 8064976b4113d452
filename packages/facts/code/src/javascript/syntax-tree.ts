// What the module record leaves out. The tree is built only for a file whose text hints at some.
import type { Node, ParseResult } from 'oxc-parser';
import { commonJsExports } from './commonjs-exports';
import { declaredKinds } from './declarations';
import type { Found, FoundImport } from './found';
import { literalOf, requiredBy } from './literals';
import { plainDynamicImports } from './module-record';
import { countBelow } from './offsets';

const HINTS = new RegExp(
  [
    /\b(?:require|import)\s*(?:[(<]|\/[*/]|\?\.)/,
    /\bimport\.(?:defer|source)\b/,
    /\bexports\b/,
    /\bexport\s*(?:=|(?:type\s*)?\{\s*\}\s*from\b)/,
    /\bdeclare\s+module\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

function hintsIn({ comments, module }: ParseResult, text: string): number[] {
  const known = plainDynamicImports(module, text);
  const starts = comments.map(({ start }) => start);
  const isInComment = (at: number): boolean =>
    at < (comments[countBelow(starts, at) - 1]?.end ?? 0);
  return Array.from(text.matchAll(HINTS))
    .filter(([hint]) => hint !== 'exports' || !module.hasModuleSyntax)
    .map(({ index }) => index)
    .filter((at) => !isInComment(at) && !known.has(at));
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value;
}

/** The nodes that hold any of these ascending offsets. */
export function nodesAround(root: Node, offsets: readonly number[]): Node[] {
  const nodes = [root];
  const visit = (child: unknown): void => {
    if (isNode(child) && (offsets[countBelow(offsets, child.start)] ?? Infinity) < child.end)
      nodes.push(child);
  };
  for (const node of nodes) {
    for (const value of Object.values(node)) {
      if (Array.isArray(value)) value.forEach(visit);
      else visit(value);
    }
  }
  return nodes;
}

function found(source: Node, kind: FoundImport['kind'], required = false): FoundImport[] {
  return [{ start: source.start, specifier: literalOf(source), kind, required }];
}

function sourceOf(node: Node): Node | null {
  return /^(?:Import|Export\w+)Declaration$/.test(node.type) && 'source' in node
    ? node.source
    : null;
}

export function importsBy(node: Node): FoundImport[] {
  switch (node.type) {
    case 'ImportExpression':
      return found(node.source, 'dynamic');
    case 'TSImportType':
      return found(node.source, 'type');
    case 'TSImportEqualsDeclaration':
      return node.moduleReference.type === 'TSExternalModuleReference'
        ? found(
            node.moduleReference.expression,
            node.importKind === 'type' ? 'type' : 'static',
            true,
          )
        : [];
    case 'ExportNamedDeclaration':
      return node.source && node.specifiers.length === 0
        ? found(node.source, node.exportKind === 'type' ? 'type' : 'static')
        : [];
    // Nothing inside `declare module` exists at run time.
    case 'TSModuleDeclaration':
      return (node.body?.body ?? [])
        .flatMap((statement) => sourceOf(statement) ?? [])
        .flatMap((source) => found(source, 'type'));
    default: {
      const request = requiredBy(node);
      return request ? found(request, 'static', true) : [];
    }
  }
}

export function findInTree(parsed: ParseResult, text: string): Found {
  const hints = hintsIn(parsed, text);
  if (hints.length === 0) return { imports: [], exports: [] };
  const nodes = nodesAround(parsed.program, hints);
  const kinds = declaredKinds(parsed.program);
  const assigned = parsed.program.body
    .filter(({ type }) => type === 'TSExportAssignment')
    .map(({ start }) => ({ name: 'default', kind: 'default', start }));
  const commonJs = nodes
    .flatMap((node) => commonJsExports(node, (name) => kinds.get(name)))
    .sort((a, b) => a.start - b.start);
  return {
    imports: nodes.flatMap(importsBy),
    exports: parsed.module.hasModuleSyntax ? assigned : [...assigned, ...commonJs],
  };
}
