import { fileIn, folderOf } from '../folders';
import { projectOf, type ManifestProject } from '../manifest';
import { workspaceFinder } from '../members';
import type { Reader } from '../model';
import { findNamedLocks } from '../named-lock';
import type { Repository } from '../repository';
import { pubspec } from './pubspec';
import { pubspecLock } from './pubspec-lock';

/** Their own tools fail without the files that Flutter generates first. */
const PLATFORM_TARGETS = {
  android: 'apk',
  'android/app': 'apk',
  ios: 'ios',
  macos: 'macos',
  linux: 'linux',
  windows: 'windows',
};

function platformBuildsIn(app: string): Record<string, string> {
  return Object.fromEntries(
    Object.entries(PLATFORM_TARGETS).map(([folder, target]) => [
      fileIn(app, folder),
      `flutter build ${target}`,
    ]),
  );
}

async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const manifests = [...(await repository.readAll(pubspec))];
  const workspaceOf = workspaceFinder(
    manifests.map(([file, { members }]) => ({ path: folderOf(file), members })),
  );
  const rootOf = (file: string): string => workspaceOf(folderOf(file)) ?? folderOf(file);
  const folders = new Map(
    manifests.map(([file, { name }]) => [`${rootOf(file)}\0${name ?? ''}`, folderOf(file)]),
  );
  return manifests.map(([file, manifest]) => {
    const { flutterLine: line } = manifest;
    const tool = line === null ? 'dart' : 'flutter';
    const project = projectOf(repository, { file, scheme: 'pub', tool: 'pub' }, manifest);
    const memberNamed = (name: string): string | undefined =>
      folders.get(`${rootOf(file)}\0${name}`);
    const hasRunner = line !== null || manifest.requests.some(({ name }) => name === 'test');
    const isApp = line !== null && repository.has(fileIn(project.path, 'lib/main.dart'));
    return {
      ...project,
      workspace: workspaceOf(project.path) ?? null,
      dependsOn: [
        ...project.dependsOn,
        ...project.dependencies.flatMap(({ name }) => memberNamed(name) ?? []),
      ],
      dependencies: project.dependencies.filter(({ name }) => memberNamed(name) === undefined),
      commands: { install: `${tool} pub get` },
      conventionalCommands: {
        lint: `${tool} analyze`,
        ...(hasRunner && { test: `${tool} test` }),
        ...(isApp && { start: 'flutter run' }),
      },
      ...(isApp && { builds: platformBuildsIn(project.path) }),
      markers: line === null ? [] : [{ name: 'flutter', kind: 'ui', file, line }],
    };
  });
}

export const reader: Reader<ManifestProject> = {
  findProjects,
  findLocks: (repository, projects) =>
    findNamedLocks(repository, projects, pubspecLock, { scheme: 'pub' }),
};
