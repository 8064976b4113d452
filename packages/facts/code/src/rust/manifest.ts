import { ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  itemsOf,
  parseToml,
  textOf,
  type Node,
} from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';

export type Dependency = {
  name: string;
  /** The real name, if `name` renames it. */
  package: string | null;
  path: string | null;
  isInherited: boolean;
};

/** What a Cargo.toml says about where code is. */
export type Manifest = {
  name: string | null;
  library: { name: string | null; path: string };
  /** The stated roots of binaries, tests, examples, benchmarks and the build script. */
  targets: string[];
  dependencies: Dependency[];
  /** Null unless it is a workspace's root. */
  shared: Dependency[] | null;
  patches: Dependency[];
  workspace: string | null;
};

const TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];

function dependenciesIn(table: Node | undefined): Dependency[] {
  return entriesOf(table).map(([name, value]) => ({
    name,
    package: textOf(at(value, 'package')) ?? null,
    path: textOf(at(value, 'path')) ?? null,
    isInherited: booleanOf(at(value, 'workspace')) ?? false,
  }));
}

export const manifest = textReader<Manifest>('cargo-layout', (text) => {
  const parsed = parseToml(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  const textAt = (...keys: string[]): string | null => textOf(at(root, ...keys)) ?? null;
  const platforms = [root, ...entriesOf(at(root, 'target')).map(([, platform]) => platform)];
  const targets = ['bin', 'test', 'example', 'bench']
    .flatMap((kind) => itemsOf(at(root, kind)))
    .flatMap((target) => textOf(at(target, 'path')) ?? []);
  return ok({
    name: textAt('package', 'name'),
    library: { name: textAt('lib', 'name'), path: textAt('lib', 'path') ?? 'src/lib.rs' },
    targets: [...targets, textAt('package', 'build') ?? 'build.rs'],
    dependencies: platforms.flatMap((platform) =>
      TABLES.flatMap((table) => dependenciesIn(at(platform, table))),
    ),
    shared: at(root, 'workspace') ? dependenciesIn(at(root, 'workspace', 'dependencies')) : null,
    patches: dependenciesIn(at(root, 'patch', 'crates-io')),
    workspace: textAt('package', 'workspace'),
  });
});
