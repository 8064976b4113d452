import { folderOf, upwardsFrom } from '../../folders';
import { withoutLocalEntries, type Root } from '../../local-entries';
import type { Declared, Lock, Project } from '../../model';
import { positionsOf } from '../../positions';
import type { Repository } from '../../repository';
import { isOlder } from '../gradle/locks';
import type { JvmProject } from '../project';
import { cycloneDx, type Bom, type Component } from './bom';

/** Where the plugins write by default. */
const OUTPUT_FOLDER =
  /(?:^|\/)(?:target(?:\/classes\/META-INF\/sbom)?|build\/reports(?:\/cyclonedx(?:-direct)?)?)$/;

function groupOf(name: string | null): string | undefined {
  return name?.split(':', 1)[0];
}

/** A Gradle project's name lacks its group, which is then taken to be the root's. */
function isEntryOf(project: Project, { name, isProject }: Component, bom: Bom): boolean {
  if (project.packageManager === 'maven') return name === project.name;
  const isOurs = isProject || groupOf(name) === groupOf(bom.subject);
  return isOurs && name.endsWith(`:${project.name ?? ''}`);
}

function lockOf(
  file: string,
  bom: Bom,
  owner: JvmProject,
  others: readonly JvmProject[],
  covered: ReadonlySet<Project>,
): Lock {
  const { components } = bom;
  const byName = positionsOf(components.map(({ name }) => name));
  const byArtifact = positionsOf(components.map(({ name }) => name.slice(name.indexOf(':') + 1)));
  const needs = new Map<JvmProject, readonly number[]>([[owner, bom.direct]]);
  const local = new Set<number>();
  for (const project of others) {
    for (const index of byArtifact.get(project.name?.split(':').at(-1) ?? '') ?? []) {
      const entry = components[index];
      if (!entry || !isEntryOf(project, entry, bom)) continue;
      local.add(index);
      // Only an aggregate has all that a module needs. Elsewhere it is one more dependency.
      const isBelow = upwardsFrom(project.path).includes(owner.path);
      if (isBelow && project.workspace !== null && !covered.has(project))
        needs.set(project, entry.dependsOn);
    }
  }
  function find({ name }: Declared, project: Project): readonly number[] {
    const all = byName.get(name) ?? [];
    const own = all.filter((index) => needs.get(project)?.includes(index));
    return own.length > 0 ? own : all;
  }
  return withoutLocalEntries({
    file,
    format: cycloneDx.id,
    projects: [...needs.keys()],
    packages: components.map((one, index) => ({
      isLocal: one.isProject || local.has(index),
      ...one,
    })),
    find,
    // By default Maven's plugin leaves out what only tests or a profile need.
    covers: (declared) => declared.scope === 'runtime' || byName.has(declared.name),
    isOutdated(declared, project): boolean {
      const { version } = declared;
      const locked = (byName.get(declared.name) ?? []).map((at) => components[at]?.version ?? '');
      if (version === null) return false;
      // Maven takes a declared version as it is, and Gradle may raise it.
      if (project.packageManager === 'maven') return !locked.includes(version);
      return owner.forcesVersions === false && locked.every((one) => isOlder(one, version));
    },
    roots: [...needs.values()]
      .flat()
      .map((index): Root => ({ index, scope: 'unknown', direct: true })),
  });
}

/** A document belongs to the project beside it. A Gradle lock beats it, and so does one further up. */
export async function findBoms(
  repository: Repository,
  projects: readonly JvmProject[],
  others: readonly Lock[],
): Promise<Lock[]> {
  const covered = new Set(others.flatMap((lock) => lock.projects));
  const byFolder = positionsOf(projects.map(({ path }) => path));
  const depthOf = (folder: string): number => upwardsFrom(folder).length;
  const files = repository
    .list(...cycloneDx.files)
    .map((file) => ({ file, folder: folderOf(file).replace(OUTPUT_FOLDER, '') || '.' }))
    .sort((a, b) => depthOf(a.folder) - depthOf(b.folder));
  const locks: Lock[] = [];
  for (const { file, folder } of files) {
    const beside = (byFolder.get(folder) ?? []).flatMap((index) => projects[index] ?? []);
    const open = beside.filter((project) => !covered.has(project));
    const bom = open.length > 0 ? await repository.read(cycloneDx, file) : undefined;
    if (!bom) continue;
    const owner =
      open.find(({ name }) => name === bom.subject) ??
      open.find(({ packageManager }) => packageManager !== 'maven' || bom.subject === null);
    if (!owner) continue;
    const siblings = projects.filter(
      (one) => one.packageManager === owner.packageManager && one !== owner,
    );
    const lock = lockOf(file, bom, owner, siblings, covered);
    for (const project of lock.projects) covered.add(project);
    locks.push(lock);
  }
  return locks;
}
