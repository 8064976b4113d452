import { shellWord } from '../../folders';
import { kindNamedBy, type Kind } from '../../testing/kind';
import { below, joined, nameOf, parentOf } from '../../testing/paths';
import type { CompileRegex, Survey, TestedProject } from '../../testing/survey';
import { angularCallsOf } from './angular';
import { FRAMEWORKS, type Framework } from './frameworks';
import { callsOf, directCommand, runnerCommand, scriptCommand, type Call } from './scripts';
import { selectorsOf, type Selector } from './selection';
import { scriptSettings, yamlSettings, type Setting } from './settings';
import { borrowsVitest, nestedViteConfigs } from './vite-configs';

/** One command of a project, and the files that it runs. */
export interface Runner {
  readonly framework: Framework;
  readonly selectors: readonly Selector[];
  readonly command: string;
  readonly runner: string | undefined;
  readonly runIn: string;
  readonly shownBy: string;
  readonly kind: Kind | undefined;
  /** Nothing but a dependency speaks for it. */
  readonly isBare: boolean;
}

interface Start {
  readonly config: string | undefined;
  readonly call?: Call;
  /** The config that the framework finds by itself. */
  readonly usual?: string | undefined;
  /** It takes its own folder, and leaves the rest of the project to a bare start. */
  readonly isForPart?: boolean;
}

const MOST_STARTS = 200;

async function settingsOf(
  survey: Survey,
  project: TestedProject,
  { manifestKey }: Framework,
  config?: string,
): Promise<Setting[]> {
  if (config !== undefined)
    return (
      (await survey.read(config, /\.ya?ml$/.test(config) ? yamlSettings : scriptSettings)) ?? []
    );
  if (manifestKey === undefined) return [];
  return ((await survey.read(project.file, scriptSettings)) ?? [])
    .filter(({ key }) => key.startsWith(`${manifestKey}.`))
    .map((setting) => ({ ...setting, key: setting.key.slice(manifestKey.length + 1) }));
}

function flagsFor(
  project: TestedProject,
  { id, configs }: Framework,
  config: string | undefined,
): string {
  if (config === undefined) return '';
  const path = below(project.path, config);
  const isUsual = configs?.[1].test(nameOf(path)) === true;
  if (isUsual && parentOf(path) === '.') return '';
  if (isUsual && id === 'vitest') return ` --root ${shellWord(parentOf(path))}`;
  return id === 'cypress'
    ? ` --project ${shellWord(parentOf(path))}`
    : ` --config ${shellWord(path)}`;
}

/** Most settings have no regular expression, and the engine is large. So `build` is first tried without it. */
async function withRegexEngine<Value>(
  survey: Survey,
  build: (compile: CompileRegex) => Value,
): Promise<Value> {
  const asked: string[] = [];
  const without = build((source) => void asked.push(source));
  return asked.length === 0 ? without : build(await survey.loadRegexEngine());
}

async function toRunner(
  survey: Survey,
  project: TestedProject,
  framework: Framework,
  { config, call, usual, isForPart = false }: Start,
): Promise<Runner> {
  // Vitest and Mocha start where they are typed, wherever the settings that they are given lie.
  const staysPut = /^(?:vitest|mocha)$/.test(framework.id) && call !== undefined;
  const folder = config === undefined || staysPut ? project.path : parentOf(config);
  const own = await settingsOf(survey, project, framework, config);
  // A variant that chooses no files, such as `jest.config.ci.js`, nearly always spreads the usual one.
  const isVariant = own.length === 0 && usual !== undefined && folder === project.path;
  const settings = isVariant ? await settingsOf(survey, project, framework, usual) : own;
  return {
    framework,
    selectors: await withRegexEngine(survey, (compile) =>
      selectorsOf(framework, folder, settings, call, compile),
    ),
    command: call
      ? scriptCommand(project, call.script)
      : directCommand(survey, project, framework) + flagsFor(project, framework, config),
    runner: call && runnerCommand(survey, project, framework, call),
    runIn: project.path,
    shownBy: config ?? project.file,
    kind: framework.kind ?? kindNamedBy(nameOf(config ?? '')),
    isBare: isForPart || (!call && config === undefined && settings.length === 0),
  };
}

async function startsOf(
  survey: Survey,
  project: TestedProject,
  framework: Framework,
  files: readonly string[],
): Promise<Start[]> {
  const isDeclared =
    survey.declares(project, framework.id) !== undefined ||
    (framework.id === 'vitest' && (await borrowsVitest(survey, project, framework, files)));
  const direct = callsOf(project, framework);
  // Most projects with a Vite config have no Vitest, and Vitest's own config comes before it.
  const configs = files
    .filter((file) => framework.configs?.[0].test(nameOf(file)))
    .filter(
      (file) =>
        !nameOf(file).startsWith('vite.') ||
        (parentOf(file) === project.path && (isDeclared || direct.length > 0)),
    )
    .reverse();
  const startsAlone = direct.length > 0 || configs.length > 0;
  const calls = startsAlone ? direct : angularCallsOf(survey, project, framework);
  const usual = configs.find((file) => flagsFor(project, framework, file) === '');
  const others = configs.filter((file) => flagsFor(project, framework, file) !== '');
  const scripted = calls.map((call) => {
    const named = call.config === undefined ? undefined : joined(project.path, `./${call.config}`);
    return { call, config: named !== undefined && survey.has(named) ? named : usual };
  });
  // Playwright is also a library, and Karma cannot start without settings.
  const canStartBare =
    isDeclared && others.length === 0 && !/^(?:playwright|karma)$/.test(framework.id);
  const isNarrowed = framework.takesPaths === true && calls.length > 0;
  const plain = (usual !== undefined || canStartBare) && !isNarrowed ? [{ config: usual }] : [];
  const nested =
    isDeclared && direct.length === 0
      ? await nestedViteConfigs(survey, project, framework, files)
      : [];
  return [
    ...nested.map((config) => ({ config, isForPart: true })),
    ...scripted.filter(({ config }) => config === usual),
    ...plain,
    ...scripted.filter(({ config }) => config !== usual),
    ...others.map((config) => ({ config })),
  ]
    .slice(0, MOST_STARTS)
    .map((start) => ({ ...start, usual }));
}

/** `configs` are the project's own files that are named like settings. Scripts come first. */
export async function runnersOf(
  survey: Survey,
  project: TestedProject,
  configs: readonly string[],
): Promise<Runner[]> {
  const runners: Runner[] = [];
  for (const framework of FRAMEWORKS)
    for (const start of await startsOf(survey, project, framework, configs))
      runners.push(await toRunner(survey, project, framework, start));
  return runners;
}
