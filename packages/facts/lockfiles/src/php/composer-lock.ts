import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseJson, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { Origin, Scope, Source } from '../model';
import { archiveSource, digestsOf, gitSource, registrySource } from '../origin';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';
import { namesIn } from './links';

export type ComposerEntry = Origin & {
  readonly name: string;
  readonly version: string | null;
  readonly line: number;
  readonly versionLine: number;
  readonly scope: Scope;
  readonly license?: string;
  readonly requires: readonly string[];
  /** The names that it replaces or provides. */
  readonly standsFor: readonly string[];
  /** The root gives it a second version, which constraints may be written for. */
  readonly isAliased: boolean;
  /** Where a `path` repository has it, as seen from the lock. */
  readonly folder?: string;
};

const HOSTED_ARCHIVE = /^https:\/\/(?:api\.github\.com|gitlab\.com|bitbucket\.org)\//;

/**
 * Packagist holds no code, and only `notification-url` shows that it listed a package. An archive
 * on a host that it does not use is what gets installed, whatever that says.
 */
function sourceOf(node: Node): Source | undefined {
  const notified = textOf(at(node, 'notification-url'));
  const registry = registrySource(notified?.replace(/\/downloads\/?$/, ''), ['packagist.org']);
  const archive = textOf(at(node, 'dist', 'url'));
  const repository = textOf(at(node, 'source', 'url'));
  if (registry) return registry;
  if (archive && !HOSTED_ARCHIVE.test(archive)) return archiveSource(archive);
  if (notified) return undefined;
  if (repository) return gitSource(repository, textOf(at(node, 'source', 'reference')));
  return archive ? archiveSource(archive) : undefined;
}

/** Most packages have no checksum, and the commit is then all that fixes their content. */
function digestsIn(node: Node): string[] | undefined {
  const commit = textOf(at(node, 'dist', 'reference') ?? at(node, 'source', 'reference')) ?? '';
  const checksum = digestsOf([textOf(at(node, 'dist', 'shasum'))], 'sha1');
  return checksum ?? (/^[\da-f]{40}$/.test(commit) ? [`commit:${commit}`] : undefined);
}

function namespacesIn(node: Node): string[] | undefined {
  const prefixes = ['psr-4', 'psr-0'].flatMap((rule) => entriesOf(at(node, 'autoload', rule)));
  const names = prefixes.map(([prefix]) => prefix.replace(/\\+$/, '')).filter(Boolean);
  return names.length > 0 ? names : undefined;
}

function entryOf(node: Node, scope: Scope, aliased: ReadonlySet<unknown>): ComposerEntry | [] {
  const nameNode = at(node, 'name');
  const name = textOf(nameNode)?.toLowerCase();
  if (!nameNode || !name) return [];
  // A list of licences is a choice between them.
  const license = textsOf(at(node, 'license')).join(' OR ');
  const isPath = textOf(at(node, 'dist', 'type')) === 'path';
  const folder = isPath ? textOf(at(node, 'dist', 'url')) : undefined;
  return {
    name,
    version: textOf(at(node, 'version')) ?? null,
    line: nameNode.line,
    versionLine: versionLineOf(node),
    scope,
    requires: namesIn(at(node, 'require')),
    standsFor: [...namesIn(at(node, 'replace')), ...namesIn(at(node, 'provide'))],
    isAliased: aliased.has(name),
    source: sourceOf(node),
    digests: digestsIn(node),
    namespaces: namespacesIn(node),
    // Composer runs no dependency's scripts, but it does run a plugin.
    hasInstallScript: textOf(at(node, 'type')) === 'composer-plugin',
    ...(license !== '' && { license }),
    ...(folder !== undefined && { folder }),
  };
}

export const composerLock = textFormat<ComposerEntry[]>(
  'composer-lock',
  LOCKS['composer-lock'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    if (at(root, 'packages')?.kind !== 'list') return badShape('a Composer lockfile');
    const aliased = new Set(
      itemsOf(at(root, 'aliases')).map((alias) => textOf(at(alias, 'package'))),
    );
    const section = (key: string, scope: Scope): ComposerEntry[] =>
      itemsOf(at(root, key)).flatMap((node) => entryOf(node, scope, aliased));
    return ok([...section('packages', 'runtime'), ...section('packages-dev', 'dev')]);
  },
);
