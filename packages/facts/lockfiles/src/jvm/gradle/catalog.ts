import { ok } from '@codegenie/errors';
import { at, entriesOf, parseToml, textOf, textsOf, type Node } from '@codegenie/parsers';
import { pinnedVersion } from '@codegenie/versions';
import { textFormat } from '../../format';
import { MANIFESTS } from '../files';

/** What an accessor stands for, without the catalog's name: `core`, `versions.core`, `plugins.boot`. */
export type Catalog = {
  readonly values: readonly {
    readonly name: string;
    readonly text: string;
    readonly line: number;
    readonly versionLine: number;
  }[];
  readonly bundles: readonly { readonly name: string; readonly members: readonly string[] }[];
};

/** Follows a plugin's accessor. No alias can end so, since accessors have no dash. */
export const VERSION_OF_PLUGIN = '-version';

export function accessorOf(alias: string): string {
  return alias.replace(/[-_]/g, '.');
}

/** Of a rich version, the one that Gradle would take: `prefer` chooses within a range. */
function versionIn(node: Node | undefined): string | undefined {
  const rules = ['strictly', 'require', 'prefer'].flatMap((rule) => textOf(at(node, rule)) ?? []);
  return textOf(node) ?? rules.find((rule) => pinnedVersion('maven', rule) !== null) ?? rules[0];
}

function versionNodeOf(library: Node, root: Node): Node | undefined {
  const reference = textOf(at(library, 'version', 'ref'));
  if (reference === undefined) return at(library, 'version');
  return (
    at(root, 'versions', reference) ??
    entriesOf(at(root, 'versions')).find(([key]) => accessorOf(key) === accessorOf(reference))?.[1]
  );
}

function coordinatesOf(library: Node, root: Node): string {
  const version = versionIn(versionNodeOf(library, root));
  const module =
    textOf(library) ??
    textOf(at(library, 'module')) ??
    `${textOf(at(library, 'group')) ?? ''}:${textOf(at(library, 'name')) ?? ''}`;
  return version === undefined ? module : `${module}:${version}`;
}

function toCatalog(root: Node): Catalog {
  const section = (
    name: string,
    prefix: string,
    read: (node: Node) => string | undefined,
  ): Catalog['values'] =>
    entriesOf(at(root, name)).flatMap(([alias, node]) => {
      const text = read(node);
      const versionLine = (versionNodeOf(node, root) ?? node).line;
      return text === undefined
        ? []
        : { name: prefix + accessorOf(alias), text, line: node.line, versionLine };
    });
  return {
    values: [
      ...section('versions', 'versions.', versionIn),
      ...section(
        'plugins',
        'plugins.',
        (node) => textOf(node)?.split(':')[0] ?? textOf(at(node, 'id')),
      ),
      ...section(
        'plugins',
        'plugins.',
        (node) => textOf(node)?.split(':')[1] ?? versionIn(versionNodeOf(node, root)),
      ).map((one) => ({ ...one, name: one.name + VERSION_OF_PLUGIN, line: one.versionLine })),
      ...section('libraries', '', (node) => coordinatesOf(node, root)),
    ],
    bundles: entriesOf(at(root, 'bundles')).map(([alias, node]) => ({
      name: `bundles.${accessorOf(alias)}`,
      members: textsOf(node).map(accessorOf),
    })),
  };
}

export const gradleCatalog = textFormat<Catalog>(
  'gradle-catalog',
  MANIFESTS['gradle-catalog'],
  (text) => {
    const parsed = parseToml(text);
    return parsed.ok ? ok(toCatalog(parsed.value)) : parsed;
  },
);
