// The PyPI packages of a Conda environment. They join the Python project of their folder.
import { fileIn, folderOf } from '../folders';
import { declare, warnOfComputed, type Requested } from '../manifest';
import type { AddOnReader, Lock, Project } from '../model';
import { tieByName } from '../named-lock';
import { canonicalName } from '../python/names';
import { parseRequirement } from '../python/requirement';
import type { Repository } from '../repository';
import { locksOf } from './conda-lock';
import { environment, scopeIn, type Environment } from './environment';

function declarationsIn(repository: Repository, file: string, facts: Environment): Requested[] {
  return facts.pip.flatMap(({ text, line }) => {
    // Python's reader finds a file of requirements by its name, and no other.
    const included = /^(?:-r|--requirement)[\s=]*(?:file:)?(\S+)/.exec(text)?.[1];
    if (included !== undefined && !included.includes('requirements'))
      warnOfComputed(repository, file, [line]);
    if (/^-(?!e|-editable)/.test(text)) return [];
    const requirement = parseRequirement(text, line);
    if (requirement && requirement.path !== null) return [];
    if (!requirement?.name) {
      warnOfComputed(repository, file, [line]);
      return [];
    }
    const { name, range, version } = requirement;
    return declare('pypi', file, { name, range, version, scope: scopeIn(file, facts), line });
  });
}

function bareProject(file: string): Project {
  const none = { dependsOn: [], commands: {}, scripts: [], dependencies: [], runtimes: [] };
  return {
    path: folderOf(file),
    file,
    name: null,
    version: null,
    packageManager: 'conda',
    workspace: null,
    ...none,
  };
}

async function findProjects(
  repository: Repository,
  others: readonly Project[],
): Promise<Project[]> {
  const projects = new Map(others.map((project) => [project.path, project]));
  for (const [file, facts] of await repository.readAll(environment)) {
    const declared = facts ? declarationsIn(repository, file, facts) : [];
    if (declared.length === 0) continue;
    const project = projects.get(folderOf(file)) ?? bareProject(file);
    projects.set(project.path, {
      ...project,
      dependencies: [...project.dependencies, ...declared],
    });
  }
  return [...projects.values()];
}

async function findLocks(repository: Repository, projects: readonly Project[]): Promise<Lock[]> {
  const byFolder = new Map(projects.map((project) => [project.path, project]));
  return (await locksOf(repository, 'pip')).map(({ file, entries: pip }) => {
    const project = byFolder.get(folderOf(file));
    const entries = pip.map((entry) => ({
      ...entry,
      name: canonicalName(entry.name),
      requires: (entry.requires ?? []).map(canonicalName),
    }));
    const lock = tieByName({
      file,
      format: 'conda-lock-pip',
      scheme: 'pypi',
      entries,
      projects: project ? [project] : [],
    });
    const main = fileIn(folderOf(file), 'environment.y');
    return {
      ...lock,
      covers: (declared, owner) =>
        declared.file.startsWith(main) || lock.find(declared, owner).length > 0,
    };
  });
}

export const reader: AddOnReader = { findProjects, findLocks };
