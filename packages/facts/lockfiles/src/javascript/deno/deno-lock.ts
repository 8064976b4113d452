import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJson, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../../format';
import type { LockedPackage } from '../../model';
import { digestsOf, registrySource } from '../../origin';
import { positionsOf } from '../../positions';
import { DENO_LOCK } from '../files';
import { npmNameOf, parseSpecifier } from './specifier';

export type DenoLock = {
  readonly packages: readonly LockedPackage[];
  /** What each range that was asked for resolved to. */
  readonly specifiers: readonly {
    readonly name: string;
    readonly range: string | null;
    readonly index: number;
  }[];
  /** The line of the first module that is imported from a URL. */
  readonly remoteLine: number | null;
};

type Entry = {
  readonly registry: string;
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly node: Node;
};

/** An npm package's id ends with its peers: `name@1.0.0_peer@2.0.0`. */
function entriesIn(section: Node | undefined, registry: string): Entry[] {
  return entriesOf(section).map(([id, node]) => {
    const at = id.indexOf('@', 1);
    const [version = ''] = id.slice(at + 1).split('_', 1);
    return {
      registry,
      id: `${registry}:${id}`,
      name: npmNameOf(registry, id.slice(0, at)),
      version,
      node,
    };
  });
}

/** Version 3 maps names to ids. Later ones list names, with a version only where the lock has several. */
function referencesIn(node: Node | undefined): string[] {
  return [...textsOf(node), ...entriesOf(node).flatMap(([, id]) => textOf(id) ?? [])];
}

function lockOf(body: Node | undefined, recordsScripts: boolean): Omit<DenoLock, 'remoteLine'> {
  const entries = [...entriesIn(at(body, 'jsr'), 'jsr'), ...entriesIn(at(body, 'npm'), 'npm')];
  const byId = new Map(entries.map(({ id }, index) => [id, index]));
  const byName = positionsOf(entries.map(({ name }) => name));
  const resolved = new Map(
    entriesOf(at(body, 'specifiers')).map(([written, node]) => {
      const target = textOf(node) ?? '';
      const head = /^\w+:@?[^@]+/.exec(written)?.[0] ?? '';
      return [written, byId.get(target) ?? byId.get(`${head}@${target}`)];
    }),
  );
  function resolve(reference: string): readonly number[] {
    const real = reference.replace(/^@?[^@]+@(?=npm:)/, '');
    const full = /^(?:npm|jsr):/.test(real) ? real : `npm:${real}`;
    const index = byId.get(full) ?? resolved.get(full);
    return index === undefined ? (byName.get(parseSpecifier(full)?.name ?? '') ?? []) : [index];
  }
  return {
    packages: entries.map(({ registry, name, version, node }) => ({
      name,
      version,
      line: node.line,
      dependsOn: referencesIn(at(node, 'dependencies')).flatMap(resolve),
      optionallyDependsOn: referencesIn(at(node, 'optionalDependencies')).flatMap(resolve),
      native: at(node, 'os') !== undefined || at(node, 'cpu') !== undefined,
      digests: digestsOf([textOf(at(node, 'integrity'))], 'sha256'),
      source: registrySource(
        registry === 'jsr'
          ? 'https://npm.jsr.io'
          : textOf(at(node, 'tarball'))?.split('/', 3).join('/'),
        ['registry.npmjs.org'],
      ),
      hasInstallScript: recordsScripts ? at(node, 'scripts') !== undefined : undefined,
    })),
    specifiers: [...resolved].flatMap(([written, index]) => {
      const specifier = parseSpecifier(written);
      return specifier && index !== undefined ? { ...specifier, index } : [];
    }),
  };
}

export const denoLock = textFormat<DenoLock>('deno-lock', DENO_LOCK, (text) => {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (root.kind !== 'map') return badShape('a Deno lock', root.line);
  const version = at(root, 'version');
  if (!/^[3-5]$/.test(textOf(version) ?? '')) return unknownVersion('3 to 5', version?.line);
  const remoteLine = entriesOf(at(root, 'remote'))[0]?.[1].line ?? null;
  return ok({ ...lockOf(at(root, 'packages') ?? root, textOf(version) === '5'), remoteLine });
});
