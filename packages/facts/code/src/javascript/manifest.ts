import { ok } from '@codegenie/errors';
import { at, entriesOf, keysOf, parseJson, textOf, type Node } from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';
import type { Mapping } from './patterns';

/** One leaf of nested conditions. A null path hides its subpath. */
export type Conditional = { readonly when: string[]; readonly path: string | null };

/** What a package.json says about resolving imports. */
export type Manifest = {
  readonly name: string | null;
  readonly types: string[];
  readonly mains: string[];
  readonly exports: Mapping<Conditional>[] | null;
  readonly imports: Mapping<Conditional>[];
  /** `local` is a range that names something in the repository, such as `link:../a`. */
  readonly dependencies: { readonly name: string; readonly local: string | null }[];
};

const SECTIONS = ['peerDependencies', 'devDependencies', 'optionalDependencies', 'dependencies'];
const MAX_CONDITIONS = 16;

function leavesOf(node: Node, when: string[] = []): Conditional[] {
  if (node.kind === 'scalar')
    return [{ when, path: typeof node.value === 'string' ? node.value : null }];
  if (node.kind === 'list') return node.items.flatMap((item) => leavesOf(item, when));
  if (when.length >= MAX_CONDITIONS) return [];
  return entriesOf(node).flatMap(([condition, value]) => leavesOf(value, [...when, condition]));
}

function mappingsOf(entries: [string, Node][]): Mapping<Conditional>[] {
  return entries.map(([pattern, node]) => ({ pattern, targets: leavesOf(node) }));
}

function exportsOf(node: Node | undefined): Manifest['exports'] {
  if (!node || (node.kind === 'scalar' && node.value === null)) return null;
  const hasSubpaths = keysOf(node).some((key) => key.startsWith('.'));
  return mappingsOf(hasSubpaths ? entriesOf(node) : [['.', node]]);
}

function localRange(node: Node): string | null {
  const range = textOf(node) ?? '';
  return /^(?:link:|file:|portal:|workspace:|\.\.?\/)/.test(range) ? range : null;
}

export const manifestReader = textReader<Manifest>('package-entries', (text) => {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  const fields = (...names: string[]): string[] =>
    names.flatMap((name) => textOf(at(root, name)) ?? []);
  return ok({
    name: textOf(at(root, 'name')) ?? null,
    types: fields('types', 'typings'),
    mains: fields('source', 'main', 'module'),
    exports: exportsOf(at(root, 'exports')),
    imports: mappingsOf(entriesOf(at(root, 'imports'))),
    dependencies: SECTIONS.flatMap((section) => entriesOf(at(root, section))).map(
      ([name, range]) => ({ name, local: localRange(range) }),
    ),
  });
});
