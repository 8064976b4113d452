import { folderOf, relativeTo, shellWord } from '../../folders';
import type { Commands, Marker, Project, RuntimePin } from '../../model';
import type { Repository } from '../../repository';
import { expand, wrapperOf } from '../project';
import { dependenciesOf, foundationsOf } from './dependencies';
import { readModules, type Module } from './inheritance';
import { moduleName, moduleVersion, reactorOf, type Reactor } from './reactor';

const FRAMEWORKS = new Map([
  ['spring-boot-starter-parent', 'spring-boot'],
  ['spring-boot-maven-plugin', 'spring-boot'],
  ['quarkus-universe-bom', 'quarkus'],
  ['quarkus-maven-plugin', 'quarkus'],
]);

const START_GOALS = new Map([
  ['spring-boot-maven-plugin', 'spring-boot:run'],
  ['quarkus-maven-plugin', 'quarkus:dev'],
]);

function markersOf({ lineage }: Module): Marker[] {
  const markers = lineage.flatMap(({ file, parent, plugins }) =>
    [...(parent ? [parent] : []), ...plugins.filter(({ isManaged }) => !isManaged)].flatMap(
      ({ artifact, line }) => {
        const name = FRAMEWORKS.get(artifact ?? '');
        return name === undefined ? [] : { name, kind: 'web', file, line };
      },
    ),
  );
  return [...new Map(markers.reverse().map((one) => [one.name, one])).values()];
}

/** The compiler's `release` beats its `target` and `source`, and its configuration beats properties. */
function javaOf({ lineage, lookup }: Module): RuntimePin[] {
  const settings = lineage.flatMap(({ file, plugins }) =>
    plugins
      .filter(({ artifact }) => artifact === 'maven-compiler-plugin')
      .flatMap((plugin) => plugin.settings)
      .map(({ name, text, line }) => ({ name, text, at: { file, line } })),
  );
  const candidates = ['release', 'target', 'source'].map(
    (name) => settings.find((one) => one.name === name) ?? lookup(`maven.compiler.${name}`),
  );
  for (const candidate of [...candidates, lookup('java.version')]) {
    const value = candidate && expand(candidate, lookup);
    if (value?.at && /^\d/.test(value.text))
      return [{ name: 'java', version: value.text, isMinimum: true, ...value.at }];
  }
  return [];
}

function commandsOf(maven: string, { pom, lineage }: Module, root: Module | undefined): Commands {
  const folder = folderOf(pom.file);
  if (root) {
    // Modules that it depends on are found only in a build that starts at the root.
    const from = relativeTo(folder, root.pom.file);
    const own = relativeTo(folderOf(root.pom.file), folder);
    const reactor = `${maven} -f ${shellWord(from)} -pl ${shellWord(own)} -am`;
    return { build: `${reactor} package`, test: `${reactor} test` };
  }
  const goal = lineage
    .flatMap(({ plugins }) => plugins)
    .flatMap(({ artifact, isManaged }) =>
      isManaged ? [] : (START_GOALS.get(artifact ?? '') ?? []),
    )[0];
  return {
    ...(pom.modules.length === 0 && { install: `${maven} dependency:resolve` }),
    build: `${maven} package`,
    test: `${maven} test`,
    ...(goal !== undefined && pom.packaging !== 'pom' && { start: `${maven} ${goal}` }),
  };
}

function projectOf(repository: Repository, module: Module, reactor: Reactor): Project {
  const { file } = module.pom;
  const path = folderOf(file);
  const root = reactor.rootOf(module);
  const declared = dependenciesOf(module, reactor);
  const start = declared.dependsOn.length > 0 ? root : undefined;
  const maven = wrapperOf(repository, 'mvnw', path) ?? 'mvn';
  const fileName = relativeTo(path, file);
  const tool = start || fileName === 'pom.xml' ? maven : `${maven} -f ${shellWord(fileName)}`;
  const { install, ...conventionalCommands } = commandsOf(tool, module, start);
  return {
    path,
    file,
    name: moduleName(module),
    version: moduleVersion(module),
    packageManager: 'maven',
    workspace: root ? folderOf(root.pom.file) : null,
    commands: install === undefined ? {} : { install },
    conventionalCommands,
    scripts: [],
    ...declared,
    runtimes: javaOf(module),
    markers: markersOf(module),
    buildsOn: foundationsOf(module, reactor),
  };
}

export async function findMavenProjects(repository: Repository): Promise<Project[]> {
  const modules = await readModules(repository);
  const reactor = reactorOf(modules);
  return modules
    .filter((module) => repository.has(module.pom.file) || reactor.rootOf(module))
    .map((module) => projectOf(repository, module, reactor));
}
