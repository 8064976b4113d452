import { pinnedVersion } from '@codegenie/versions';
import { fileIn, folderOf, relativeTo, shellWord } from '../folders';
import type { Commands, Declared, Foundation, Project, RuntimePin } from '../model';
import type { Repository } from '../repository';
import { evaluate, stemOf, type Evaluated } from './evaluate';
import { globalSettingsOf, type GlobalSettings } from './global-json';
import { msbuild } from './msbuild';
import { packagesConfig } from './packages-config';
import type { Properties } from './properties';
import { declarationsOf, referencesOf } from './references';

const TEST_PACKAGE =
  /^(Microsoft\.NET\.Test\.Sdk|xunit(\.v3(\.mtp-v\d)?)?|NUnit|MSTest(\.TestFramework)?|TUnit)$/i;
const WEB_SDK = 'microsoft.net.sdk.web';

export type DotnetProject = Project & {
  readonly lock: string | undefined;
  /** The `dotnet` command can build it. An older project needs `msbuild`. */
  readonly isSdk: boolean;
  readonly isTest: boolean;
  /** The dependencies that no open condition guards, which a lock must have. */
  readonly certain: ReadonlySet<Declared>;
};

function runtimesOf(properties: Properties): RuntimePin[] {
  const value = ['targetframeworks', 'targetframework', 'targetframeworkversion']
    .map((name) => properties.get(name))
    .find((one) => one?.text);
  const { text = '', at } = value ?? {};
  const versions = new Set(
    text
      .split(';')
      .map((one) => one.trim())
      .filter((one) => one !== ''),
  );
  return at
    ? Array.from(versions, (version) => ({ name: 'dotnet', version, isMinimum: true, ...at }))
    : [];
}

function versionOf(properties: Properties): string | null {
  const prefix = properties.get('versionprefix')?.text;
  const suffix = properties.get('versionsuffix')?.text;
  return (
    properties.get('version')?.text ?? (prefix && suffix ? `${prefix}-${suffix}` : prefix) ?? null
  );
}

type Traits = {
  readonly sdks: readonly string[];
  readonly isTest: boolean;
  readonly isLocked: boolean;
  readonly usesTestingPlatform: boolean;
};

/** The file is always named, since a folder may also hold a solution or another project. */
function commandsOf(
  file: string,
  { properties }: Evaluated,
  { sdks, isTest, isLocked, usesTestingPlatform }: Traits,
): Commands {
  const name = shellWord(relativeTo(folderOf(file), file));
  if (sdks.length === 0)
    return {
      install: `msbuild ${name} -t:restore -p:RestorePackagesConfig=true`,
      build: `msbuild ${name}`,
    };
  const isProgram =
    /exe$/i.test(properties.get('outputtype')?.text ?? '') ||
    (!properties.get('outputtype') &&
      sdks.some((sdk) => sdk === WEB_SDK || sdk === 'microsoft.net.sdk.worker'));
  return {
    install: `dotnet restore ${name}${isLocked ? ' --locked-mode' : ''}`,
    build: `dotnet build ${name}`,
    ...(isTest && { test: `dotnet test ${usesTestingPlatform ? '--project ' : ''}${name}` }),
    ...(isProgram && !isTest && { start: `dotnet run --project ${name}` }),
  };
}

/** The SDKs that come as packages. Those have a version, where they are named or else in `global.json`. */
function foundationsOf({ files }: Evaluated, global: GlobalSettings): Foundation[] {
  return files.flatMap(({ file, facts }) =>
    facts.sdks.flatMap(({ name, version, line }) =>
      version === null
        ? global.sdks.filter((one) => one.name.toLowerCase() === name.toLowerCase())
        : { name, version, file, line },
    ),
  );
}

/** The list holds transitive packages too, and does not say which. */
export async function configuredIn(repository: Repository, folder: string): Promise<Declared[]> {
  const file = fileIn(folder, 'packages.config');
  const entries = repository.has(file) ? await repository.read(packagesConfig, file) : [];
  return (entries ?? []).map(({ name, version, isDev, line }) => ({
    name,
    range: version,
    version: pinnedVersion('nuget', version),
    scope: isDev ? 'dev' : 'runtime',
    direct: null,
    file,
    line,
  }));
}

async function projectOf(
  repository: Repository,
  file: string,
  folders: ReadonlyMap<string, string>,
): Promise<DotnetProject> {
  const path = folderOf(file);
  const evaluated = await evaluate(repository, file);
  const { properties } = evaluated;
  const { packages, projects } = referencesOf(file, evaluated);
  const configured = await configuredIn(repository, path);
  const global = await globalSettingsOf(repository, path);
  const found = evaluated.files.flatMap((one) =>
    one.facts.sdks.map(({ name, line }) => ({ name: name.toLowerCase(), file: one.file, line })),
  );
  const sdks = found.map(({ name }) => name);
  const claim = properties.get('istestproject')?.text.toLowerCase();
  const named = [...packages.filter((one) => one.isCertain || one.file === file), ...configured];
  const isTest = claim
    ? claim === 'true'
    : sdks.includes('mstest.sdk') || named.some(({ name }) => TEST_PACKAGE.test(name));
  const declared = packages.map((one) => ({ ...one, all: declarationsOf(one, evaluated, isTest) }));
  const lock = [`packages.${stemOf(file).replaceAll(' ', '_')}.lock.json`, 'packages.lock.json']
    .map((name) => fileIn(path, name))
    .find((one) => repository.has(one));
  const { install = '', ...conventionalCommands } = commandsOf(file, evaluated, {
    sdks,
    isTest,
    isLocked: lock !== undefined,
    usesTestingPlatform: global.usesTestingPlatform,
  });
  return {
    path,
    file,
    name: (properties.get('packageid') ?? properties.get('assemblyname'))?.text ?? stemOf(file),
    version: versionOf(properties),
    packageManager: 'nuget',
    workspace: null,
    dependsOn: projects.flatMap((one) => folders.get(one.toLowerCase()) ?? []),
    commands: { install },
    conventionalCommands,
    scripts: [],
    dependencies: [
      ...declared.flatMap(({ all }) => all),
      ...configured.map((one): Declared => (isTest ? { ...one, scope: 'dev' } : one)),
    ],
    runtimes: runtimesOf(properties),
    markers: found
      .filter(({ name }) => name === WEB_SDK)
      .map((sdk) => ({ ...sdk, name: 'aspnet-core', kind: 'web' })),
    buildsOn: foundationsOf(evaluated, global),
    lock,
    isSdk: sdks.length > 0,
    isTest,
    certain: new Set(
      declared.flatMap(({ all, isCertain }) => (isCertain && all.length === 1 ? all : [])),
    ),
  };
}

export async function findDotnetProjects(repository: Repository): Promise<DotnetProject[]> {
  const files = repository.list(...msbuild.files).filter((file) => file.endsWith('proj'));
  // References written on Windows often differ from the file in case.
  const folders = new Map(files.map((file) => [file.toLowerCase(), folderOf(file)]));
  const projects: DotnetProject[] = [];
  for (const file of files)
    if (await repository.read(msbuild, file))
      projects.push(await projectOf(repository, file, folders));
  return projects;
}
