import { openContextFolder } from '@codegenie/audit';
import { openCache, type CacheStore } from '@codegenie/cache-store';
import { loadConfig, type Settings } from '@codegenie/config';
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { findGit, type Git } from '@codegenie/exec-allowlist';
import type { Logger } from '@codegenie/probe-contract';
import { openCommit, type Commit } from '@codegenie/repo-files';
import {
  type ReadFailure,
  isInside,
  kindOf,
  prepareParent,
  realPathOf,
  type OwnedFolder,
} from '@codegenie/safe-fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { CollectOptions, PlaceOptions } from './options';

const ignore = (): void => undefined;
const SILENT: Logger<string> = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** A repository, its settings, and the places where its output goes. Opening one writes nothing. */
export interface Site {
  readonly root: string;
  readonly home: string | undefined;
  readonly settings: Settings;
  readonly logger: Logger<string>;
  readonly context: OwnedFolder;
  readonly cache: CacheStore;
  /** Set if a commit is read in place of the work tree. */
  readonly commit: Commit | undefined;
  git(): Promise<Git>;
  /** Makes one of the two folders and puts its modes back. */
  prepare(folder: OwnedFolder): void;
  /** Says whether one of the two folders exists, and refuses links as `prepare` does. */
  inspect(folder: OwnedFolder): boolean;
}

export function homeOf(options: Pick<PlaceOptions, 'home'>): string | undefined {
  try {
    return (options.home ?? homedir()) || undefined;
  } catch {
    // A user without an entry in the password file has no home.
    return undefined;
  }
}

function resolveRoot(path: string): string {
  const root = realPathOf(path);
  if (root === undefined)
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `${path} does not exist`,
      'give the path of a repository, or run in one',
    );
  if (kindOf(root) !== 'folder')
    throw new CodegenieError(
      'PATH_NOT_A_FOLDER',
      `${path} is not a folder`,
      `give the folder that holds it: ${dirname(path)}`,
    );
  return root;
}

/** Resolves the links that are the user's own: those on the way to `path`, outside the repository. */
function resolveOutput(path: string, root: string): string {
  if (path === dirname(path)) return path;
  const parent = resolveOutput(dirname(path), root);
  return join(isInside(root, parent) ? parent : (realPathOf(parent) ?? parent), basename(path));
}

function gitFor(
  root: string,
  home: string | undefined,
  logger: Logger<string>,
  refresh?: boolean,
): () => Promise<Git> {
  const file = home === undefined ? undefined : join(home, '.codegenie', '.tool-cache.json');
  const onInvalid = (): void =>
    logger.warn('tool_cache.invalid', { message: 'the tool cache was damaged, and is rebuilt' });
  let git: Promise<Git> | undefined;
  return () => (git ??= findGit(root, { file, refresh, onInvalid }));
}

async function readFrom(
  commit: Commit,
  path: string,
  maxBytes: number,
): Promise<Result<Uint8Array, ReadFailure>> {
  const entry = commit.entries.find((one) => one.path === path && one.kind === 'file');
  if (!entry || entry.size > maxBytes) return err(entry ? 'too_large' : 'missing');
  const [bytes] = await commit.read([entry]);
  return bytes ? ok(bytes) : err('unreadable');
}

export async function openSite(path: string, options: CollectOptions): Promise<Site> {
  const root = resolveRoot(path);
  const home = homeOf(options);
  const logger = options.logger ?? SILENT;
  const git = gitFor(root, home, logger, options.refreshTools);
  const commit =
    options.ref === undefined ? undefined : await openCommit(await git(), options.ref, options);
  // Where a partial clone lacks the commit's config, that of the work tree is the nearest thing.
  const lacksConfig = commit?.entries.some(
    (one) => one.isMissing && one.path === '.codegenie/config.yaml',
  );
  const { settings, origins } = await loadConfig({
    root,
    home,
    readCommitted: commit && !lacksConfig ? readFrom.bind(undefined, commit) : undefined,
  });
  for (const [key, value] of Object.entries(settings) as [string, unknown][]) {
    const shown = key === 'file_mode' ? `0${settings.file_mode.toString(8)}` : value;
    logger.debug('config.value', { key, value: shown, origin: origins[key] });
  }
  const fileMode = settings.file_mode;
  const ownFolder = join(root, '.codegenie');
  const base = options.out === undefined ? ownFolder : resolveOutput(resolve(options.out), root);
  const cachePath =
    options.cacheDir === undefined
      ? join(base, 'cache')
      : resolveOutput(resolve(options.cacheDir), root);
  const contextPath = join(base, 'context');
  if (
    isInside(contextPath, cachePath) ||
    isInside(cachePath, contextPath) ||
    isInside(cachePath, root)
  ) {
    throw new CodegenieError(
      'BAD_USAGE',
      `the cache cannot be in ${cachePath}`,
      'give --cache-dir a folder of its own',
    );
  }
  const checkParent = (folder: OwnedFolder, intent: 'check' | 'create'): void => {
    const parent = dirname(folder.path);
    prepareParent(parent, {
      untrustedRoot: root,
      fileMode,
      intent: intent === 'create' && parent === ownFolder ? 'own' : intent,
    });
  };
  return {
    root,
    home,
    settings,
    logger,
    commit,
    git,
    context: openContextFolder(contextPath, fileMode),
    cache: openCache(cachePath, { fileMode, logger }),
    prepare(folder): void {
      checkParent(folder, 'create');
      folder.prepare();
    },
    inspect(folder): boolean {
      checkParent(folder, 'check');
      return folder.inspect();
    },
  };
}
