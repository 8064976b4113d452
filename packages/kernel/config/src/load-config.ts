import { CodegenieError, err, type Result } from '@codegenie/errors';
import { isInside, kindOf, readFile, realPathOf, type ReadFailure } from '@codegenie/safe-fs';
import { join } from 'node:path';
import type { Assignment, Layer } from './read-layer';
import { DEFAULTS, type Settings } from './settings';

const CONFIG_FILE = '.codegenie/config.yaml';
const MISNAMED_FILE = '.codegenie/config.yml';
const MAX_BYTES = 2 ** 20;

export interface ConfigSources {
  /** The resolved folder that is scanned. */
  readonly root?: string;
  readonly home?: string;
  /** Gives the repository's file by its path, where that is not read from `root` but from a commit. */
  readonly readCommitted?: (
    path: string,
    maxBytes: number,
  ) => Promise<Result<Uint8Array, ReadFailure>>;
  readonly flags?: Partial<Settings>;
}

export interface Config {
  readonly settings: Settings;
  /** For each setting: `default`, `flag`, or a file and line. */
  readonly origins: Readonly<Record<string, string>>;
}

function readIfAny(path: string | undefined): Result<Uint8Array, ReadFailure> {
  return path === undefined ? err('missing') : readFile(path, MAX_BYTES);
}

async function readAssignments(
  bytes: Result<Uint8Array, ReadFailure>,
  layer: Layer,
): Promise<Assignment[]> {
  if (!bytes.ok && bytes.problem === 'missing') return [];
  if (!bytes.ok) {
    const reason = bytes.problem === 'too_large' ? 'is larger than 1 MB' : 'is not a readable file';
    throw new CodegenieError(
      'CONFIG_UNREADABLE',
      `${layer.label} ${reason}`,
      'repair or remove it',
    );
  }
  const { readLayer } = await import('./read-layer');
  return readLayer(bytes.value, layer);
}

function locate(folder: string | undefined): string | undefined {
  const path = folder === undefined ? undefined : join(folder, CONFIG_FILE);
  return path === undefined || kindOf(path) === 'missing' ? undefined : realPathOf(path);
}

/** Passing over such a file would scan what its owner meant to exclude. */
function misnamed(label: string): CodegenieError {
  return new CodegenieError(
    'CONFIG_UNREADABLE',
    `${label} is not read under that name`,
    'rename it to config.yaml',
  );
}

async function refuseMisnamed({ root, home, readCommitted }: ConfigSources): Promise<void> {
  const isOnDisk = (folder: string | undefined, file: string): boolean =>
    folder !== undefined && kindOf(join(folder, file)) !== 'missing';
  const isInRepository = async (file: string): Promise<boolean> => {
    const committed = await readCommitted?.(file, 0);
    return committed ? committed.ok || committed.problem !== 'missing' : isOnDisk(root, file);
  };
  if (isOnDisk(home, MISNAMED_FILE) && !isOnDisk(home, CONFIG_FILE))
    throw misnamed(`~/${MISNAMED_FILE}`);
  if ((await isInRepository(MISNAMED_FILE)) && !(await isInRepository(CONFIG_FILE)))
    throw misnamed(MISNAMED_FILE);
}

/** Defaults, then the user's file, then the repository's, then flags. A later value replaces an earlier one whole. */
export async function loadConfig({
  root,
  home,
  readCommitted,
  flags = {},
}: ConfigSources): Promise<Config> {
  await refuseMisnamed({ root, home, readCommitted });
  const userFile = locate(home);
  const repoFile = locate(root);
  // A link that leaves the repository is skipped, and scanning the home folder finds one file twice.
  const isRepoFileUsed =
    root !== undefined &&
    repoFile !== undefined &&
    repoFile !== userFile &&
    isInside(root, repoFile);
  const inRepository =
    (await readCommitted?.(CONFIG_FILE, MAX_BYTES)) ??
    readIfAny(isRepoFileUsed ? repoFile : undefined);
  const assignments = [
    ...Object.entries(DEFAULTS).map(([key, value]: [string, unknown]) => ({
      key,
      value,
      origin: 'default',
    })),
    ...(await readAssignments(readIfAny(userFile), { label: `~/${CONFIG_FILE}`, isTrusted: true })),
    ...(await readAssignments(inRepository, {
      label: CONFIG_FILE,
      isTrusted: false,
    })),
    ...Object.entries<unknown>(flags).flatMap(([key, value]) =>
      value === undefined ? [] : [{ key, value, origin: 'flag' }],
    ),
  ];
  return {
    settings: {
      ...DEFAULTS,
      ...Object.fromEntries(assignments.map(({ key, value }) => [key, value])),
    },
    origins: Object.fromEntries(assignments.map(({ key, origin }) => [key, origin])),
  };
}
