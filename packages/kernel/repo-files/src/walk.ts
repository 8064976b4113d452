import { compileIgnoreFile } from '@codegenie/path-patterns';
import { readFile } from '@codegenie/safe-fs';
import { readdirSync, type Dirent } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { decodeName, diskPath } from './file-names';
import type { Pace } from './pace';
import type { Survey } from './survey';

const NEVER_ENTERED = new Set(['node_modules', '.codegenie']);
const MAX_IGNORE_FILE_BYTES = 2 ** 20;

/** Tests a path relative to the scanned folder. */
type IgnoreRules = ReturnType<typeof compileIgnoreFile>;

function rulesIn(file: string | Buffer, toLocalPath: (path: string) => string): IgnoreRules[] {
  const bytes = readFile(file, MAX_IGNORE_FILE_BYTES);
  if (!bytes.ok) return [];
  const decide = compileIgnoreFile(bytes.value.toString());
  return [(path, isFolder): ReturnType<IgnoreRules> => decide(toLocalPath(path), isFolder)];
}

/** The rules that reach the scanned folder from its repository, innermost first. */
function outerRules(root: string, workTree: string): IgnoreRules[] {
  const steps = relative(workTree, root)
    .split('/')
    .filter((step) => step !== '');
  const from =
    (depth: number) =>
    (path: string): string =>
      [...steps.slice(depth), path].filter((part) => part !== '').join('/');
  const inFolders = steps.flatMap((_, depth) =>
    rulesIn([workTree, ...steps.slice(0, depth), '.gitignore'].join('/'), from(depth)),
  );
  return [...inFolders.reverse(), ...rulesIn(`${workTree}/.git/info/exclude`, from(0))];
}

function isIgnored(rules: readonly IgnoreRules[], path: string, isFolder: boolean): boolean {
  for (const decide of rules) {
    const decision = decide(path, isFolder);
    if (decision !== undefined) return decision;
  }
  return false;
}

/** Such a folder, like a download unpacked in `tmp/`, is no part of the repository around it. */
export function isIgnoredFolder(root: string, workTree: string): boolean {
  for (let folder = root; folder.length > workTree.length; folder = dirname(folder)) {
    if (NEVER_ENTERED.has(basename(folder)) || isIgnored(outerRules(folder, workTree), '', true))
      return true;
  }
  return false;
}

function readFolder(
  root: string,
  folder: string,
): { name: string; isFolder: boolean; isSpecial: boolean }[] | undefined {
  try {
    const entries = readdirSync(diskPath(root, folder), {
      withFileTypes: true,
      encoding: 'buffer',
    }) as unknown as Dirent<Buffer>[];
    return entries.map((entry) => ({
      name: decodeName(entry.name),
      isFolder: entry.isDirectory(),
      isSpecial: !entry.isDirectory() && !entry.isFile() && !entry.isSymbolicLink(),
    }));
  } catch {
    return undefined;
  }
}

/** Fills `survey` with what `git ls-files --others` would list if nothing were tracked. */
export async function listByWalking(
  root: string,
  workTree: string | undefined,
  survey: Survey,
  pace: Pace,
): Promise<void> {
  const standsAlone = workTree === undefined || isIgnoredFolder(root, workTree);
  const pending = [{ folder: '', inherited: standsAlone ? [] : outerRules(root, workTree) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder, inherited } = next;
    const entries = readFolder(root, folder);
    if (!entries || (folder !== '' && entries.some(({ name }) => name === '.git'))) {
      survey.addGap(folder, entries ? 'nested_repository' : 'unreadable');
      continue;
    }
    const prefix = folder === '' ? '' : `${folder}/`;
    const hasRules = entries.some(({ name }) => name === '.gitignore');
    const own = hasRules
      ? rulesIn(diskPath(root, `${prefix}.gitignore`), (path) => path.slice(prefix.length))
      : [];
    const rules = [...own, ...inherited];
    for (const { name, isFolder, isSpecial } of entries) {
      if (name === '.git' || isSpecial || isIgnored(rules, prefix + name, isFolder)) continue;
      if (!isFolder) survey.addPath(prefix + name);
      else if (!NEVER_ENTERED.has(name)) pending.push({ folder: prefix + name, inherited: rules });
    }
    if (pace.isDue()) await pace.rest();
  }
}
