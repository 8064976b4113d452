import { ok } from '@codegenie/errors';
import { at, entriesOf, parseYaml, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import type { Scope, Source } from '../model';
import { gitSource, registrySource } from '../origin';
import { MANIFESTS } from './files';

export type Pubspec = Manifest & {
  /** The folders of its workspace's members, which may be globs. */
  readonly members: readonly string[];
  /** Where it asks for a part of the Flutter SDK. */
  readonly flutterLine: number | null;
};

export const PUBLIC_HOSTS: readonly string[] = ['pub.dev', 'pub.dartlang.org'];

function sourceOf(node: Node): Source | undefined {
  const urlOf = (kind: string): string | undefined =>
    textOf(at(node, kind, 'url') ?? at(node, kind));
  const git = urlOf('git');
  return git
    ? gitSource(git, textOf(at(node, 'git', 'ref')))
    : registrySource(urlOf('hosted'), PUBLIC_HOSTS);
}

function requestOf(name: string, node: Node, scope: Scope, override: Node | undefined): Request {
  const range = at(node, 'version') ?? node;
  const pinned = /^\d\S*$/.exec(textOf(at(override, 'version') ?? override) ?? '')?.[0] ?? null;
  return {
    name,
    range: textOf(range) ?? null,
    rangeLine: range.line,
    scope,
    line: node.line,
    folder: textOf(at(override ?? node, 'path')),
    source: sourceOf(override ?? node),
    ...(override && { version: pinned, isLoose: true }),
  };
}

export const pubspec = textFormat<Pubspec>('pubspec', MANIFESTS.pubspec, (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (root.kind !== 'map') return badShape('a pubspec', root.line);
  const section = (key: string, scope: Scope): { name: string; node: Node; scope: Scope }[] =>
    entriesOf(at(root, key)).map(([name, node]) => ({ name, node, scope }));
  const all = [...section('dependencies', 'runtime'), ...section('dev_dependencies', 'dev')];
  const runtime = (name: string, key: string): NonNullable<Manifest['runtimes']> => {
    const node = at(root, 'environment', key);
    const version = textOf(node);
    return node && version ? [{ name, version, line: node.line }] : [];
  };
  return ok({
    name: textOf(at(root, 'name')) ?? null,
    version: textOf(at(root, 'version')) ?? null,
    requests: all
      .filter(({ node }) => !at(node, 'sdk'))
      .map(({ name, node, scope }) =>
        requestOf(name, node, scope, at(root, 'dependency_overrides', name)),
      ),
    runtimes: [...runtime('dart', 'sdk'), ...runtime('flutter', 'flutter')],
    members: textsOf(at(root, 'workspace')),
    flutterLine: all.find(({ node }) => textOf(at(node, 'sdk')) === 'flutter')?.node.line ?? null,
  });
});
