import { satisfies } from '@codegenie/versions';
import { folderOf } from '../folders';
import type { Lock } from '../model';
import { positionsOf } from '../positions';
import type { Repository } from '../repository';
import type { Bundle } from './bundle';
import { lockOf } from './commands';
import { bundlerLock, type Lockfile } from './lockfile';
import type { RubyProject } from './projects';

type Root = NonNullable<Lock['roots']>[number];

/** What the gems on disk need, and what the Gemfile asks for in ways that only a run can tell. */
function rootsOf(
  { local, requested }: Lockfile,
  find: (name: string) => readonly number[],
  bundle?: Bundle,
): Root[] {
  const needs = new Map(local.map((spec) => [spec.name, spec.needs]));
  const roots: Root[] = requested
    .flatMap(find)
    .map((index) => ({ index, scope: 'unknown', direct: true }));
  for (const scope of ['runtime', 'optional', 'dev'] as const) {
    const names = new Set(
      [...needs.keys()].filter((name) => bundle?.local.get(name)?.scope === scope),
    );
    for (const name of names) for (const next of needs.get(name) ?? []) names.add(next);
    for (const index of [...names].flatMap(find)) roots.push({ index, scope });
  }
  return roots;
}

function toLock(file: string, facts: Lockfile, members: readonly RubyProject[]): Lock {
  const { specs, local } = facts;
  const byName = positionsOf(specs.map(({ name }) => name));
  const find = (name: string): readonly number[] => byName.get(name) ?? [];
  const bundled = new Set(members.flatMap((member) => [...member.bundled]));
  // Bundler itself, and a gem for a platform that was not locked, are asked for but have no entry.
  const known = new Set([
    ...facts.requested,
    ...local.flatMap(({ name, needs }) => [name, ...needs]),
  ]);
  return {
    file,
    format: bundlerLock.id,
    projects: members,
    packages: specs.map(({ name, version, isNative, needs, line, source, digests }) => ({
      name,
      version,
      line,
      native: isNative,
      source,
      digests,
      dependsOn: needs.flatMap(find),
    })),
    find: ({ name }) => find(name),
    covers: (declared) =>
      byName.has(declared.name) || (bundled.has(declared) && !known.has(declared.name)),
    isOutdated: (declared) =>
      bundled.has(declared) &&
      !(
        known.has(declared.name) &&
        find(declared.name).some(
          (index) => satisfies('gem', specs[index]?.version ?? null, declared.range) !== false,
        )
      ),
    roots: rootsOf(facts, find, members[0]?.bundle),
  };
}

export async function findRubyLocks(
  repository: Repository,
  projects: readonly RubyProject[],
): Promise<Lock[]> {
  const members = new Map<string, RubyProject[]>();
  for (const project of projects) {
    const file = project.bundle && lockOf(project.bundle.file);
    if (file !== undefined && !members.get(file)?.push(project)) members.set(file, [project]);
  }
  const winners = new Map<string, string>();
  for (const file of repository.list(...bundlerLock.files)) {
    const rival = winners.get(folderOf(file));
    const winner = rival !== undefined && members.has(rival) ? rival : file;
    winners.set(folderOf(file), winner);
    if (rival !== undefined)
      repository.warn({
        code: 'RIVAL_LOCKS',
        message:
          'this folder has both Gemfile.lock and gems.locked; only the one that Bundler uses is read',
        file: winner,
      });
  }
  const locks: Lock[] = [];
  for (const file of winners.values()) {
    const facts = await repository.read(bundlerLock, file);
    if (facts) locks.push(toLock(file, facts, members.get(file) ?? []));
  }
  return locks;
}
