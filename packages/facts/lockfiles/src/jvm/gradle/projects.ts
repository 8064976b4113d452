import { relativeTo, shellWord, upwardsFrom } from '../../folders';
import type { Commands, Evidence, RuntimePin } from '../../model';
import { linkedTo } from '../../project-links';
import type { Repository } from '../../repository';
import { expand, wrapperOf, type JvmProject } from '../project';
import { logicFilesIn, readBuildLogic, type LogicFiles } from './build-logic';
import { findBuilds, type Build, type Member } from './builds';
import { scopeOf } from './configurations';
import { configure, type Configured } from './configured';
import { dependenciesOf, projectFinder } from './dependencies';
import type { Setting } from './script';

const FRAMEWORKS = new Map([
  ['org.springframework.boot', 'spring-boot'],
  ['io.quarkus', 'quarkus'],
]);

const START_TASKS = [
  ['org.springframework.boot', 'bootRun'],
  ['io.quarkus', 'quarkusDev'],
  ['application', 'run'],
] as const;

const MULTIPLATFORM = ['org.jetbrains.kotlin.multiplatform', 'kotlin-multiplatform'];
const JVM_PLUGIN = /^(?:java(?:-library)?|application|kotlin|org\.jetbrains\.kotlin\.jvm)$/;

function valuesOf(
  { settings, lookup }: Configured,
  wanted: Setting['name'],
): (Evidence & { text: string })[] {
  return settings.flatMap(({ name, text, file, line }) => {
    const value = name === wanted ? expand({ text }, lookup) : undefined;
    return value ? { text: value.text, file, line } : [];
  });
}

function javaOf(configured: Configured): RuntimePin[] {
  return (['toolchain', 'compatibility'] as const).flatMap((kind) =>
    valuesOf(configured, kind)
      .filter(({ text }) => /^\d/.test(text))
      .slice(0, 1)
      .map(({ text, ...at }) => ({
        name: 'java',
        version: text,
        isMinimum: kind === 'compatibility',
        ...at,
      })),
  );
}

function versionOf(configured: Configured): string | null {
  const text = configured.settings.find(({ name }) => name === 'version')?.text ?? '${version}';
  return expand({ text }, configured.lookup)?.text ?? null;
}

function isMultiplatform(plugins: ReadonlySet<string>): boolean {
  return MULTIPLATFORM.some((plugin) => plugins.has(plugin));
}

/** A task that is typed in the root's folder runs in every project that has it. */
function testTaskOf(member: Member, pluginsOf: ReadonlyMap<Member, ReadonlySet<string>>): string {
  if (isMultiplatform(pluginsOf.get(member) ?? new Set())) return 'allTests';
  if (member.id !== ':') return 'test';
  if (![...pluginsOf.values()].some(isMultiplatform)) return 'test';
  // A root often has plugins for publishing or formatting alone. A member's may be its build's own.
  const hasPlainTests = [...pluginsOf].some(
    ([one, plugins]) =>
      !isMultiplatform(plugins) &&
      [...plugins].some((plugin) => one !== member || JVM_PLUGIN.test(plugin)),
  );
  return hasPlainTests ? 'test allTests' : 'allTests';
}

function commandsOf(
  repository: Repository,
  build: Build,
  member: Member,
  pluginsOf: ReadonlyMap<Member, ReadonlySet<string>>,
): Commands {
  const { id, folder } = member;
  const plugins = pluginsOf.get(member) ?? new Set();
  const gradle = wrapperOf(repository, 'gradlew', folder, build.folder) ?? 'gradle';
  // Gradle looks for its settings upwards only.
  const run = (task: string): string =>
    upwardsFrom(folder).includes(build.folder)
      ? `${gradle} ${task}`
      : `${gradle} -p ${shellWord(relativeTo(folder, build.folder))} ${shellWord(`${id}:${task}`)}`;
  const start = START_TASKS.find(([plugin]) => plugins.has(plugin))?.[1];
  return {
    build: run('build'),
    ...(!plugins.has('java-platform') && { test: run(testTaskOf(member, pluginsOf)) }),
    ...(start !== undefined && { start: run(start) }),
  };
}

async function projectsOf(
  repository: Repository,
  build: Build,
  logicFiles: LogicFiles,
): Promise<JvmProject[]> {
  const findProject = projectFinder(build);
  const logic = await readBuildLogic(repository, build, logicFiles);
  const members = [...(await configure(repository, build, logic))];
  const pluginsOf = new Map(
    members.map(([member, one]) => [
      member,
      new Set(valuesOf(one, 'plugin').map(({ text }) => text)),
    ]),
  );
  return members.flatMap(([member, configured]) => {
    const file = member.script ?? build.settingsFile;
    if (file === undefined) return [];
    const plugins = valuesOf(configured, 'plugin');
    const links = configured.requests.flatMap(({ kind, text, isConstraint, configuration }) => {
      if (isConstraint || (kind !== 'project' && !text.startsWith('${projects.'))) return [];
      const path = findProject(member, expand({ text }, configured.lookup)?.text ?? text);
      return path === undefined ? [] : { path, scope: scopeOf(configuration) };
    });
    return {
      path: member.folder,
      file,
      name: member.name,
      version: versionOf(configured),
      packageManager: 'gradle',
      workspace: member.id === ':' ? null : build.folder,
      ...linkedTo(links),
      commands: {},
      conventionalCommands: commandsOf(repository, build, member, pluginsOf),
      scripts: [],
      ...dependenciesOf(configured, build),
      runtimes: javaOf(configured),
      markers: plugins.flatMap(({ text, ...at }) => {
        const name = FRAMEWORKS.get(text);
        return name === undefined ? [] : { name, kind: 'web', ...at };
      }),
      buildsOn: valuesOf(configured, 'foundation').flatMap(({ text, ...at }) => {
        const [, name, version] = /^(.+):(\d[^:]*)$/.exec(text) ?? [];
        return name === undefined || version === undefined ? [] : { name, version, ...at };
      }),
      forcesVersions: configured.forcesVersions,
    };
  });
}

/** A folder that two builds include is one project, of the build whose root it is, or else of the first. */
export async function findGradleProjects(repository: Repository): Promise<JvmProject[]> {
  const projects = new Map<string, JvmProject>();
  const logicFiles = logicFilesIn(repository);
  for (const build of await findBuilds(repository))
    for (const project of await projectsOf(repository, build, logicFiles))
      if (!projects.has(project.path) || project.workspace === null)
        projects.set(project.path, project);
  return [...projects.values()];
}
