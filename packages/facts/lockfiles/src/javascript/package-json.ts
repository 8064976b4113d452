import { ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  oneOrMany,
  parseJson,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { Scope } from '../model';
import { catalogsIn, type CatalogEntry } from './catalogs';
import { MANIFESTS } from './files';
import { layoutOf, type PackageLayout } from './layout';
import { overridesFor, type Override } from './overrides';
import { splitName } from './specifier';

export type { Conditional, PackageLayout } from './layout';

export type Dependency = {
  /** The name that it is installed under. */
  readonly key: string;
  /** One for each section that lists it, the deciding one first. Tools differ in which they lock. */
  readonly specifiers: readonly [string, ...string[]];
  readonly scope: Scope;
  /** It is only a peer, which the user of the project provides. */
  readonly isPeer: boolean;
  readonly line: number;
};

type Tool = { readonly name: string; readonly version: string; readonly line: number };

export type PackageJson = {
  readonly name: string | null;
  readonly version: string | null;
  readonly description: string | null;
  readonly packageManager: Tool | null;
  readonly workspaces: readonly string[];
  readonly scripts: readonly { readonly name: string; readonly command: string }[];
  readonly dependencies: readonly Dependency[];
  readonly runtimes: readonly Tool[];
  readonly catalogs: readonly CatalogEntry[];
  readonly overrides: readonly Override[];
  readonly layout: PackageLayout;
};

const SECTIONS = [
  ['optionalDependencies', 'optional'],
  ['dependencies', 'runtime'],
  ['devDependencies', 'dev'],
  ['peerDependencies', 'runtime'],
] as const;

const RUNTIMES = ['node', 'bun', 'deno'];

function stringOf(node: Node | undefined): string | undefined {
  return node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;
}

/** The fields of a map that hold a string, but for the `//` keys that people use as comments. */
function stringsIn(node: Node | undefined): { name: string; text: string; line: number }[] {
  return entriesOf(node).flatMap(([name, value]) => {
    const text = stringOf(value);
    return text === undefined || name === '' || name.startsWith('//')
      ? []
      : { name, text, line: value.line };
  });
}

function dependenciesIn(root: Node): Dependency[] {
  const found = new Map<string, Dependency>();
  for (const [section, sectionScope] of SECTIONS) {
    const isPeer = section === 'peerDependencies';
    for (const { name: key, text, line } of stringsIn(at(root, section))) {
      const earlier = found.get(key);
      const isOptional = isPeer && booleanOf(at(root, 'peerDependenciesMeta', key, 'optional'));
      const scope = isOptional ? 'optional' : sectionScope;
      if (earlier) found.set(key, { ...earlier, specifiers: [...earlier.specifiers, text] });
      else found.set(key, { key, specifiers: [text], scope, isPeer, line });
    }
  }
  return [...found.values()];
}

function devEnginesIn(root: Node, kind: string): Tool[] {
  return oneOrMany(at(root, 'devEngines', kind)).flatMap((engine) => {
    const name = textOf(at(engine, 'name'));
    const version = at(engine, 'version');
    const { line } = version ?? engine;
    return name === undefined ? [] : { name, version: textOf(version) ?? '', line };
  });
}

function toolsIn(node: Node | undefined): Tool[] {
  return stringsIn(node).map(({ name, text, line }) => ({ name, version: text, line }));
}

function runtimesIn(root: Node): Tool[] {
  return [
    ...toolsIn(at(root, 'engines')),
    ...toolsIn(at(root, 'volta')),
    ...devEnginesIn(root, 'runtime'),
  ].filter(({ name, version }) => RUNTIMES.includes(name) && version !== '');
}

function packageManagerIn(root: Node): Tool | null {
  const field = at(root, 'packageManager');
  const [name, version] = splitName(stringOf(field)?.split('+', 1)[0] ?? '');
  if (field && name !== '') return { name, version, line: field.line };
  const fromVolta = toolsIn(at(root, 'volta')).find((tool) => /^(?:pnpm|yarn)$/.test(tool.name));
  return devEnginesIn(root, 'packageManager')[0] ?? fromVolta ?? null;
}

export const packageJson = textFormat<PackageJson>(
  'package-json',
  MANIFESTS['package-json'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    if (root.kind !== 'map') return badShape('a JSON object', root.line);
    const workspaces = at(root, 'workspaces');
    return ok({
      name: stringOf(at(root, 'name')) || null,
      version: stringOf(at(root, 'version')) || null,
      description: stringOf(at(root, 'description')) ?? null,
      packageManager: packageManagerIn(root),
      workspaces: textsOf(at(workspaces, 'packages') ?? workspaces),
      scripts: stringsIn(at(root, 'scripts')).map(({ name, text }) => ({ name, command: text })),
      dependencies: dependenciesIn(root),
      runtimes: runtimesIn(root),
      catalogs: [root, workspaces].flatMap(catalogsIn),
      overrides: [
        ...overridesFor('resolutions', at(root, 'resolutions')),
        ...overridesFor('overrides', at(root, 'overrides')),
        ...overridesFor('pnpm', at(root, 'pnpm', 'overrides')),
      ],
      layout: layoutOf(root),
    });
  },
);
