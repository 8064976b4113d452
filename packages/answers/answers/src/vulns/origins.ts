// A name means the public package only if the package comes from the public registry, or a proxy of it.
// A lock does not say which a registry is. The one that serves most of a lock is taken for a proxy.
import type { Package } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Policy } from './policy';
import type { Origin } from './subject';

const PUBLIC = '';
const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])$/;
/** Open mirrors, and registries that OSV's advisories cover beside an ecosystem's main one. */
const OPEN_HOSTS = [
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'registry.npmmirror.com',
  'registry.npm.taobao.org',
  'registry.nlark.com',
  'pypi.tuna.tsinghua.edu.cn',
  'mirrors.aliyun.com',
  'download.pytorch.org',
  'gems.ruby-china.com',
  'pub.flutter-io.cn',
  'packages.drupal.org',
  'maven.google.com',
  'dl.google.com',
];

function isMirror(url: string, mirrors: readonly string[]): boolean {
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  if (LOOPBACK.test(host) || OPEN_HOSTS.includes(host)) return true;
  return mirrors.some((one) => one === host || `${url}/`.startsWith(one.replace(/\/?$/, '/')));
}

export function originFinder(
  packages: readonly Package[],
  { mirrors, scopes }: Policy,
): (row: Package) => Origin | undefined {
  /** The locks of pnpm and Yarn do not name a scope's registry, but the settings beside them do. */
  function urlOf({ ecosystem, name, source, file }: Package): string {
    // A Swift package is named by its repository, so nothing else can have its name.
    if (ecosystem === 'swift') return PUBLIC;
    const scope = name.startsWith('@') ? name.slice(0, name.indexOf('/')) : undefined;
    const url = source?.url ?? (scope && scopes[posix.dirname(file)]?.[scope]);
    return !url || (isFromRegistry(source) && isMirror(url, mirrors)) ? PUBLIC : url;
  }

  const mainRegistries = new Map<string, string>();
  function mainRegistryOf(file: string): string {
    const known = mainRegistries.get(file);
    if (known !== undefined) return known;
    const rows = packages.filter((row) => row.file === file && isFromRegistry(row.source));
    const served = groupedBy(rows, urlOf);
    const countOf = (url: string): number => served.get(url)?.length ?? 0;
    const main = [...served.keys()].reduce((a, b) => (countOf(b) > countOf(a) ? b : a), PUBLIC);
    mainRegistries.set(file, main);
    return main;
  }

  return (row) => {
    const url = urlOf(row);
    if (url === PUBLIC) return undefined;
    const isProxy = row.source?.kind === 'registry' && url === mainRegistryOf(row.file);
    return { kind: isProxy ? 'proxy' : 'private', url };
  };
}

function isFromRegistry(source: Package['source']): boolean {
  return source === undefined || source.kind === 'registry';
}
