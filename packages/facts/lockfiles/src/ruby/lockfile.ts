import { err, ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import type { Source } from '../model';
import { digestsOf, gitSource, registrySource } from '../origin';
import { LOCKS } from './files';

const SOURCES = new Set(['GEM', 'GIT', 'PATH']);

export type Spec = {
  readonly name: string;
  readonly version: string;
  /** Built for one platform, which its entry names after the version. */
  readonly isNative: boolean;
  readonly needs: string[];
  readonly line: number;
  readonly source: Source | undefined;
  digests?: string[] | undefined;
};

export type Lockfile = {
  readonly specs: Spec[];
  /** Gems on disk, from the PATH sections. */
  readonly local: Spec[];
  /** What the Gemfile asked for when it was locked. */
  readonly requested: string[];
};

function nameIn(entry: string): string {
  const end = entry.search(/[ !]/);
  return end < 0 ? entry : entry.slice(0, end);
}

function sourceOf(section: string, settings: ReadonlyMap<string, string>): Source | undefined {
  const remote = settings.get('remote');
  if (section === 'GIT' && remote) return gitSource(remote, settings.get('revision'));
  return section === 'GEM' ? registrySource(remote, ['rubygems.org']) : undefined;
}

function specOf(entry: string, line: number, source: Source | undefined): Spec | undefined {
  const [, name, version, platform] = /^(\S+) \(([^\s()-]+)(?:-([^\s()]+))?\)$/.exec(entry) ?? [];
  if (name === undefined || version === undefined) return undefined;
  return {
    name,
    version,
    isNative: platform !== undefined && platform !== 'ruby',
    needs: [],
    line,
    source,
  };
}

export const bundlerLock = textFormat<Lockfile>('bundler-lock', LOCKS['bundler-lock'], (text) => {
  if (text.trim() === '') return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  const lock: Lockfile = { specs: [], local: [], requested: [] };
  let section = '';
  const settings = new Map<string, string>();
  const byEntry = new Map<string, Spec>();
  let isComplete = false;
  for (const [index, row] of text.split('\n').entries()) {
    const entry = row.trim();
    const indent = row.search(/\S/);
    const line = index + 1;
    const specs = section === 'PATH' ? lock.local : lock.specs;
    if (indent === 0) {
      if (!/^[A-Z#]/.test(entry)) return badShape('a Bundler lockfile', line);
      section = entry;
      settings.clear();
      isComplete ||= section === 'DEPENDENCIES';
    } else if (section === 'DEPENDENCIES' && indent === 2) lock.requested.push(nameIn(entry));
    else if (section === 'CHECKSUMS' && indent === 2) {
      const end = entry.indexOf(')') + 1;
      const spec = byEntry.get(entry.slice(0, end));
      if (spec) spec.digests = digestsOf(entry.slice(end).trim().split(','));
    } else if (SOURCES.has(section) && indent === 2) {
      const [key = '', value = ''] = entry.split(': ', 2);
      // Where one section has several remotes, it does not say which gem is from which.
      settings.set(key, settings.has(key) ? '' : value);
    } else if (SOURCES.has(section) && indent === 6) specs.at(-1)?.needs.push(nameIn(entry));
    else if (SOURCES.has(section) && indent === 4) {
      const spec = specOf(entry, line, sourceOf(section, settings));
      if (!spec) return badShape('a Bundler lockfile', line);
      specs.push(spec);
      byEntry.set(entry, spec);
    }
  }
  return isComplete ? ok(lock) : badShape('a whole Bundler lockfile, which has DEPENDENCIES');
});
