// Seen from inside, a member of a workspace has no lock. Editing its manifest alone would put the
// real lock, in a folder above, out of step.
import { goWork } from '@codegenie/lockfiles/go/go-work';
import { decodeText } from '@codegenie/parsers/text';
import { compileGlobs } from '@codegenie/path-patterns';
import { foldersUpToTop, kindOf, readFile } from '@codegenie/safe-fs';
import { join, posix, relative } from 'node:path';
import { mappingOf, parseMapping, stringsOf, tableAt, type Mapping } from './documents';
import { LARGEST_FILE } from './files';
import type { Obstacle } from './report';
import type { Locked } from './snapshot';

interface Workspace {
  readonly manifest: string;
  /** What at its root records the versions of all members. */
  readonly locks: readonly string[];
  /** Globs. One that starts with `!` leaves members out. */
  membersIn(folder: string): readonly string[];
}

function bytesAt(folder: string, name: string): Uint8Array {
  const found = readFile(join(folder, name), LARGEST_FILE);
  return found.ok ? found.value : new Uint8Array();
}

function mappingAt(folder: string, name: string): Mapping {
  return parseMapping(name, decodeText(bytesAt(folder, name)));
}

const WORKSPACES: readonly Workspace[] = [
  {
    manifest: 'package.json',
    locks: [
      ...['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml'],
      ...['yarn.lock', 'bun.lock', 'bun.lockb'],
    ],
    membersIn(folder): string[] {
      const { workspaces } = mappingAt(folder, 'package.json');
      const { packages } = mappingAt(folder, 'pnpm-workspace.yaml');
      return [workspaces, mappingOf(workspaces).packages, packages].flatMap(stringsOf);
    },
  },
  {
    manifest: 'pyproject.toml',
    locks: ['uv.lock'],
    membersIn(folder): string[] {
      const table = tableAt(mappingAt(folder, 'pyproject.toml'), 'tool', 'uv', 'workspace');
      return [...stringsOf(table.members), ...stringsOf(table.exclude).map((one) => `!${one}`)];
    },
  },
  {
    manifest: 'go.mod',
    locks: ['vendor/modules.txt'],
    membersIn(folder): readonly string[] {
      const parsed = goWork.parse(bytesAt(folder, 'go.work'));
      return parsed.ok ? parsed.value.uses : [];
    },
  },
];

function isMember(globs: readonly string[], path: string, manifest: string): boolean {
  const matches = (glob: string): boolean => compileGlobs([posix.join(glob, manifest)])(path);
  return (
    globs.some((glob) => !glob.startsWith('!') && matches(glob)) &&
    !globs.some((glob) => glob.startsWith('!') && matches(glob.slice(1)))
  );
}

/** Why the row cannot be fixed from `root`, if its manifest belongs to a workspace above that. */
export function workspaceAbove(root: string, { file }: Locked): Obstacle | undefined {
  const workspace = WORKSPACES.find(({ manifest }) => manifest === posix.basename(file));
  if (workspace === undefined) return undefined;
  for (const folder of foldersUpToTop(root)) {
    const lock = workspace.locks.find((name) => kindOf(join(folder, name)) !== 'missing');
    const path = relative(folder, join(root, file));
    if (!lock || !isMember(workspace.membersIn(folder), path, workspace.manifest)) continue;
    const up = relative(root, folder);
    return {
      reason: 'declined',
      message: `${file} is a member of a workspace, and ${up}/${lock} would keep the old version`,
      hint: `run it at the root of the workspace, with -C ${up}`,
    };
  }
  return undefined;
}
