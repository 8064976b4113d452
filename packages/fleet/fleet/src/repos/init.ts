import { isClone } from '@codegenie/remotes';
import { CodegenieError } from '@codegenie/errors';
import { isLossy } from '@codegenie/parsers/text';
import { kindOf, listFolder, modeOf, realPathOf, writeFileAtomically } from '@codegenie/safe-fs';
import { join } from 'node:path';
import type { Setup } from '../fleet';
import { readUserFile } from '../user-file';
import { decodeList, lineFor, parseList, type Entry } from './list';
import { resolveEntries, resolveEntry } from './repository';

const DEEPEST = 4;
const HEADING = '# One repository to a line: owner/name, a git URL, or a path.\n';

function clonesBelow(folder: string, depth: number): string[] {
  const below = (): string[] =>
    (listFolder(folder) ?? [])
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .flatMap(({ name, kind }) => {
        const path = join(folder, name);
        if (kind === 'link') return isClone(path) ? [path] : [];
        return kind === 'folder' && depth < DEEPEST ? clonesBelow(path, depth + 1) : [];
      });
  if (!isClone(folder)) return below();
  // The folder that was asked for may itself be a repository, as a home with dotfiles is.
  const inner = depth === 0 ? below() : [];
  return inner.length > 0 ? inner : [folder];
}

/** A line for each clone in `folder`: its slug where that finds this very clone, or else its path. */
export function findClones(folder: string, { surroundings }: Setup): string[] {
  const root = realPathOf(folder);
  if (root === undefined || kindOf(root) !== 'folder')
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `there is no folder ${folder}`,
      'give the folder that holds your clones',
    );
  // A main clone is preferred to its linked worktrees, which have the same remote.
  const isLinked = (path: string): number => Number(kindOf(join(path, '.git')) === 'file');
  return clonesBelow(root, 0)
    .sort((a, b) => isLinked(a) - isLinked(b))
    .map((text) => {
      const { slug, clone } = resolveEntry({ kind: 'path', text }, surroundings);
      const isFound =
        slug && resolveEntry({ kind: 'slug', text: slug }, surroundings).clone === clone;
      return isFound ? slug : text;
    });
}

function entriesOf(texts: readonly string[]): Entry[] {
  const lines = texts.filter((one) => !one.includes('\n')).map(lineFor);
  return parseList(lines.join('\n')).entries;
}

/** A clone, its linked worktrees and its slug are one repository. */
export function countDistinct({ surroundings }: Setup, entries: readonly string[]): number {
  return resolveEntries(entriesOf(entries), surroundings).length;
}

/** Adds to the list those of `entries` that it lacks, and gives them. What it holds stays as it is. */
export function addToList({ listPath, surroundings }: Setup, entries: readonly string[]): string[] {
  const path = realPathOf(listPath) ?? listPath;
  const bytes = readUserFile(path);
  const before = bytes ? decodeList(bytes, path) : HEADING;
  const listed = parseList(before).entries;
  const added = resolveEntries([...listed, ...entriesOf(entries)], surroundings)
    .slice(resolveEntries(listed, surroundings).length)
    .map(({ entry }) => entry);
  if (added.length === 0) return [];
  const lines = added.map((entry) => `${lineFor(entry)}\n`).join('');
  // Decoding loses what a Latin-1 comment says, so such a list keeps its own bytes.
  const kept = bytes && isLossy(bytes) ? bytes : Buffer.from(before);
  const lineEnd = /[^\n]$/.test(before) ? '\n' : '';
  writeFileAtomically(path, Buffer.concat([kept, Buffer.from(lineEnd + lines)]), modeOf(path));
  return added;
}
