import { fileIn, folderOf, resolveIn } from '../folders';
import { projectOf, type ManifestProject } from '../manifest';
import type { Commands, Reader } from '../model';
import { findNamedLocks } from '../named-lock';
import type { Repository } from '../repository';
import { mixExs, type MixExs } from './mix-exs';
import { mixLock } from './mix-lock';

/** `deps/plug/mix.exs` is a fetched package's. */
function isFetched(repository: Repository, file: string): boolean {
  const [, owner] = /^(.*?)(?:^|\/)deps\/[^/]+\/mix\.exs$/.exec(file) ?? [];
  return owner !== undefined && repository.has(fileIn(owner || '.', 'mix.exs'));
}

function conventionalCommandsOf({ requests, aliases }: MixExs): Commands {
  const needs = (name: string): boolean => requests.some((request) => request.name === name);
  const lint = needs('credo') ? 'mix credo' : 'mix format --check-formatted';
  return {
    build: 'mix compile',
    test: 'mix test',
    lint: aliases.some(({ name }) => name === 'lint') ? 'mix lint' : lint,
    // A library may depend on Phoenix too, but it brings no web server.
    ...(needs('phoenix') &&
      requests.some(
        ({ name, scope }) => /^(?:bandit|plug_cowboy)$/.test(name) && scope === 'runtime',
      ) && { start: 'mix phx.server' }),
  };
}

async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const manifests = [...(await repository.readAll(mixExs))].filter(
    ([file]) => !isFetched(repository, file),
  );
  const umbrellas = new Map(
    manifests.flatMap(([file, { appsPath }]) =>
      appsPath === null ? [] : [[resolveIn(folderOf(file), appsPath), folderOf(file)]],
    ),
  );
  return manifests.map(([file, manifest]) => {
    const path = folderOf(file);
    const umbrella = repository.has(fileIn(path, 'mix.lock'))
      ? undefined
      : umbrellas.get(folderOf(path));
    return {
      ...projectOf(repository, { file, scheme: 'hex', tool: 'mix' }, manifest),
      workspace: umbrella === path ? null : (umbrella ?? null),
      commands: { install: 'mix deps.get' },
      conventionalCommands: conventionalCommandsOf(manifest),
      scripts: manifest.aliases,
    };
  });
}

export const reader: Reader<ManifestProject> = {
  findProjects,
  findLocks: (repository, projects) =>
    findNamedLocks(repository, projects, mixLock, {
      scheme: 'hex',
      idOf: ({ name, alias }) => alias ?? name.slice(name.indexOf('/') + 1),
    }),
};
