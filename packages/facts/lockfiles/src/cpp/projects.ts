import { groupedBy } from '@codegenie/probe-kit';
import { folderOf, relativeTo, resolveIn, upwardsFrom } from '../folders';
import type { Format } from '../format';
import {
  declare,
  projectOf,
  warnOfComputed,
  type ManifestProject,
  type Requested,
} from '../manifest';
import type { Commands } from '../model';
import type { Repository } from '../repository';
import type { BuildFile } from './build-file';
import { cmake } from './cmake';
import { meson } from './meson';

interface Tool {
  readonly format: Format<BuildFile>;
  readonly build: string;
  readonly test: string;
}

type Part = { readonly file: string; readonly facts: BuildFile };

const TOOLS: readonly Tool[] = [
  {
    format: cmake,
    build: 'cmake -S . -B build && cmake --build build',
    test: 'ctest --test-dir build',
  },
  {
    format: meson,
    build: 'meson setup build && meson compile -C build',
    test: 'meson test -C build',
  },
];

/** These say how to find or fetch any package, or this one, and not what the build needs. */
const HELPER = /(?:^|\/)(?:Find\w+|\w+(?:Config|-config)|CPM|get_cpm)\.cmake$/;
const FOR_DEVELOPMENT =
  /(?:^|\/)(?:tests?|testing|unittests?|bench(?:marks?)?|docs?|fuzz(?:ing)?)\//i;

function declarationsIn(root: string, { file, facts }: Part): Requested[] {
  const isDev = FOR_DEVELOPMENT.test(relativeTo(root, file));
  return facts.requests.map((request) =>
    declare('generic', file, isDev ? { ...request, scope: 'dev' } : request),
  );
}

/** The folders that a file above them adds to its build. */
function addedFolders(parts: readonly Part[]): Set<string> {
  return new Set(
    parts.flatMap(({ file, facts }) =>
      facts.subfolders.flatMap((folder) =>
        folder.startsWith('..') ? [] : (resolveIn(folderOf(file), folder) ?? []),
      ),
    ),
  );
}

async function projectsOf(
  repository: Repository,
  { format, build, test }: Tool,
): Promise<ManifestProject[]> {
  const parts: Part[] = [];
  for (const file of repository.list(...format.files).filter((one) => !HELPER.test(one))) {
    const facts = await repository.read(format, file);
    if (facts) parts.push({ file, facts });
  }
  const roots = new Map(
    parts
      .filter(({ file, facts }) => facts.isProject && !file.endsWith('.cmake'))
      .map((part) => [folderOf(part.file), part]),
  );
  const ownerOf = (folder: string): string | undefined =>
    upwardsFrom(folder).find((one) => roots.has(one));
  const owned = groupedBy(parts, ({ file }) => ownerOf(folderOf(file)) ?? '');
  const named = new Map(
    Array.from(roots, ([path, { facts }]) => [facts.name?.toLowerCase(), path]),
  );
  const added = addedFolders(parts);
  return Array.from(roots, ([path, { file, facts }]) => {
    const own = owned.get(path) ?? [];
    for (const part of own) warnOfComputed(repository, part.file, part.facts.computed);
    const declared = own.flatMap((part) => declarationsIn(path, part));
    const localOf = ({ name, source }: Requested): string | undefined =>
      source ? undefined : named.get(name);
    const workspace = path !== '.' && added.has(path) ? ownerOf(folderOf(path)) : undefined;
    const commands: Commands = { build, ...(own.some((part) => part.facts.hasTests) && { test }) };
    return {
      ...projectOf(repository, { file, scheme: 'generic', tool: format.id }, facts),
      workspace: workspace ?? null,
      dependsOn: declared.flatMap((one) => localOf(one) ?? []),
      dependencies: declared.filter((one) => localOf(one) === undefined),
      // A member is built from its root.
      conventionalCommands: workspace === undefined ? commands : {},
    };
  });
}

export async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const found: ManifestProject[][] = [];
  for (const tool of TOOLS) found.push(await projectsOf(repository, tool));
  return found.flat();
}
