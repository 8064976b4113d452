// What a repository says about its own vulnerabilities: in its config, and in the files of other tools.
import type { Knowledge } from '@codegenie/answer-kit';
import type { Collected } from '@codegenie/gather';
import { posix } from 'node:path';
import { readText } from '../symbols/source-text';
import type { Exception } from './exceptions';

const SCANNER_CONFIG = /(?:^|\/)osv-scanner\.toml$/;
const NPM_SETTINGS = /(?:^|\/)\.(?:npmrc|yarnrc\.yml)$/;
const SCOPE_IN_NPMRC = /^\s*(@[^\s:]+):registry\s*=\s*["']?([^\s"']+)/gm;

/** Plain data, so that a fleet can store it. */
export interface Policy {
  readonly exceptions: readonly Exception[];
  /** Registries that serve the public packages, by URL or by host. */
  readonly mirrors: readonly string[];
  /** By folder: the registry of each npm scope that has its own. */
  readonly scopes: Readonly<Record<string, Readonly<Record<string, string>> | undefined>>;
  /** By folder: the version of Go that `osv-scanner.toml` states. */
  readonly goVersions: Readonly<Record<string, string | undefined>>;
  /** Files that could not be honoured. */
  readonly warnings: readonly string[];
}

/** A file's text, by its path in the repository. */
export type ReadText = (file: string) => string | Promise<string>;

async function scopesIn(file: string, text: string): Promise<[scope: string, url: string][]> {
  if (file.endsWith('.npmrc'))
    return Array.from(text.matchAll(SCOPE_IN_NPMRC), ([, scope = '', url = '']) => [scope, url]);
  if (!text.includes('npmScopes')) return [];
  const { at, entriesOf, parseYaml, textOf } = await import('@codegenie/parsers');
  const parsed = parseYaml(text);
  return entriesOf(parsed.ok ? at(parsed.value, 'npmScopes') : undefined).flatMap(
    ([scope, node]): [string, string][] => {
      const url = textOf(at(node, 'npmRegistryServer'));
      return url === undefined ? [] : [[`@${scope}`, url]];
    },
  );
}

/** Only the host is kept, since the rest of such a URL may hold a token. */
function withoutPath(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : 'a registry that a variable names';
}

export async function readPolicy(
  { files, settings }: Pick<Knowledge, 'files'> & Pick<Collected, 'settings'>,
  read: ReadText,
): Promise<Policy> {
  const exceptions: Exception[] = [...(settings?.ignore_vulnerabilities ?? [])];
  const warnings: string[] = [];
  const scopes = new Map<string, Record<string, string>>();
  const goVersions = new Map<string, string | undefined>();
  for (const file of files.filter((one) => NPM_SETTINGS.test(one))) {
    const found = (await scopesIn(file, await read(file))).map(
      ([scope, url]) => [scope, withoutPath(url)] as const,
    );
    const folder = posix.dirname(file);
    if (found.length > 0)
      scopes.set(folder, { ...scopes.get(folder), ...Object.fromEntries(found) });
  }
  for (const file of files.filter((one) => SCANNER_CONFIG.test(one))) {
    const { readScannerConfig } = await import('./osv-scanner');
    const config = readScannerConfig(file, await read(file));
    exceptions.push(...config.exceptions);
    warnings.push(...config.warnings);
    goVersions.set(posix.dirname(file), config.goVersion);
  }
  return {
    exceptions,
    mirrors: settings?.registry_mirrors ?? [],
    scopes: Object.fromEntries(scopes),
    goVersions: Object.fromEntries(goVersions),
    warnings,
  };
}

/** That of the work tree, which also holds for the commits that it is compared with. */
export function policyOf(known: Pick<Collected, 'root' | 'files' | 'settings'>): Promise<Policy> {
  return readPolicy(known, (file) => readText(known.root, file));
}
