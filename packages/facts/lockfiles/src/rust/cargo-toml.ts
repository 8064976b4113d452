import { err, ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  itemsOf,
  keysOf,
  parseToml,
  textOf,
  textsOf,
} from '@codegenie/parsers';
import type { Node } from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { Scope } from '../model';
import { gitSource } from '../origin';
import { versionLineOf } from '../version-line';
import { MANIFESTS } from './files';

export type GitRequest = { readonly url: string; readonly reference: string | null };

export type CargoDependency = {
  /** The name that the code calls it by. */
  readonly label: string;
  readonly name: string;
  readonly isRenamed: boolean;
  readonly range: string | null;
  readonly path: string | null;
  readonly git: GitRequest | null;
  readonly isInherited: boolean;
  readonly scope: Scope;
  readonly line: number;
  readonly rangeLine: number;
};

/** A field of `[package]`. Its value is null where it comes from the workspace. */
export type Field = { readonly value: string | null; readonly line: number };

type Fields = {
  readonly version: Field | null;
  readonly rustVersion: Field | null;
  readonly description: string | null;
};

export type CargoToml = {
  readonly package: (Fields & { readonly name: string; readonly root: string | null }) | null;
  readonly workspace:
    | (Fields & {
        readonly members: readonly string[];
        readonly exclude: readonly string[];
        readonly dependencies: readonly CargoDependency[];
      })
    | null;
  readonly dependencies: readonly CargoDependency[];
  readonly patches: readonly CargoDependency[];
  readonly library: { readonly name: string | null; readonly path: string };
  /** The stated roots of binaries, tests, examples and benchmarks, and the build script. */
  readonly targets: readonly string[];
  readonly binaries: {
    readonly stated: readonly { readonly name: string; readonly path: string | null }[];
    /** Cargo also builds those that it finds in `src`. */
    readonly areFound: boolean;
    readonly hasDefault: boolean;
  };
};

// A release cannot be built without its build dependencies, and the lock does not set them apart.
const TABLES: readonly (readonly [string, Scope])[] = [
  ['dependencies', 'runtime'],
  ['build-dependencies', 'runtime'],
  ['build_dependencies', 'runtime'],
  ['dev-dependencies', 'dev'],
  ['dev_dependencies', 'dev'],
];

function gitOf(node: Node): GitRequest | null {
  const url = textOf(at(node, 'git'));
  const reference = textOf(at(node, 'rev') ?? at(node, 'tag') ?? at(node, 'branch')) ?? null;
  return url === undefined ? null : { url: gitSource(url).url, reference };
}

function dependenciesIn(table: Node | undefined, scope: Scope): CargoDependency[] {
  return entriesOf(table).map(([label, node]) => ({
    label,
    name: textOf(at(node, 'package')) ?? label,
    isRenamed: at(node, 'package') !== undefined,
    range: textOf(node) ?? textOf(at(node, 'version')) ?? null,
    path: textOf(at(node, 'path')) ?? null,
    git: gitOf(node),
    isInherited: booleanOf(at(node, 'workspace')) === true,
    scope: booleanOf(at(node, 'optional')) && scope !== 'dev' ? 'optional' : scope,
    line: node.line,
    rangeLine: versionLineOf(node),
  }));
}

/** The optional dependencies that a plain build turns on. */
function enabledByDefault(features: Node | undefined): Set<string> {
  const reached = new Set(['default']);
  const enabled = new Set<string>();
  for (const feature of reached) {
    const [name = ''] = feature.split('/');
    if (name !== feature || !at(features, name)) enabled.add(name.replace(/^dep:/, ''));
    if (name !== feature) reached.add(name);
    for (const next of textsOf(at(features, feature))) reached.add(next);
  }
  return enabled;
}

function dependenciesOf(root: Node): CargoDependency[] {
  const enabled = enabledByDefault(at(root, 'features'));
  return [root, ...entriesOf(at(root, 'target')).map(([, target]) => target)]
    .flatMap((holder) => TABLES.flatMap(([key, scope]) => dependenciesIn(at(holder, key), scope)))
    .map((one) =>
      one.scope === 'optional' && enabled.has(one.label) ? { ...one, scope: 'runtime' } : one,
    );
}

function fieldOf(node: Node | undefined): Field | null {
  const value = textOf(node) ?? null;
  return node && (value !== null || at(node, 'workspace')) ? { value, line: node.line } : null;
}

function fieldsOf(table: Node | undefined): Fields {
  return {
    version: fieldOf(at(table, 'version')),
    rustVersion: fieldOf(at(table, 'rust-version')),
    description: textOf(at(table, 'description')) ?? null,
  };
}

function workspaceOf(table: Node | undefined): CargoToml['workspace'] {
  if (table?.kind !== 'map') return null;
  return {
    ...fieldsOf(at(table, 'package')),
    members: textsOf(at(table, 'members')),
    exclude: textsOf(at(table, 'exclude')),
    dependencies: dependenciesIn(at(table, 'dependencies'), 'runtime'),
  };
}

function targetsOf(root: Node): string[] {
  const stated = ['bin', 'test', 'example', 'bench']
    .flatMap((kind) => itemsOf(at(root, kind)))
    .flatMap((target) => textOf(at(target, 'path')) ?? []);
  return [...stated, textOf(at(root, 'package', 'build')) ?? 'build.rs'];
}

export const cargoToml = textFormat<CargoToml>('cargo-toml', MANIFESTS['cargo-toml'], (text) => {
  const parsed = parseToml(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (keysOf(root).length === 0) return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  const table = at(root, 'package') ?? at(root, 'project');
  const name = textOf(at(table, 'name'));
  const workspace = workspaceOf(at(root, 'workspace'));
  if (!name && !workspace) return badShape('a Cargo package or workspace');
  const isLaterEdition =
    at(table, 'edition') !== undefined && textOf(at(table, 'edition')) !== '2015';
  return ok({
    package: name
      ? { name, root: textOf(at(table, 'workspace')) ?? null, ...fieldsOf(table) }
      : null,
    workspace,
    dependencies: dependenciesOf(root),
    patches: entriesOf(at(root, 'patch')).flatMap(([, one]) => dependenciesIn(one, 'runtime')),
    library: {
      name: textOf(at(root, 'lib', 'name')) ?? null,
      path: textOf(at(root, 'lib', 'path')) ?? 'src/lib.rs',
    },
    targets: targetsOf(root),
    binaries: {
      stated: itemsOf(at(root, 'bin')).map((one) => ({
        name: textOf(at(one, 'name')) ?? '',
        path: textOf(at(one, 'path')) ?? null,
      })),
      // In the first edition, stating one turns that off.
      areFound: booleanOf(at(table, 'autobins')) ?? (isLaterEdition || !at(root, 'bin')),
      hasDefault: at(table, 'default-run') !== undefined,
    },
  });
});
