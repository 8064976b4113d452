// The one command for each purpose in a project: what its CI runs, or else its own script, or else
// what its ecosystem's tools offer.
import type { Project } from '@codegenie/answer-kit';
import { shellWord } from '@codegenie/lockfiles/ecosystems';
import { sortedBy } from '@codegenie/probes/facts';
import { featuresIn, withBuildFeatures } from '../cargo-features';
import {
  PURPOSES,
  purposeOfScript,
  purposeOfTool,
  withoutLauncher,
  type Purpose,
} from './purposes';

export interface Command {
  readonly purpose: Purpose;
  readonly command: string;
  readonly isInCi: boolean;
}

type Candidate = Omit<Command, 'isInCi'> & { readonly rank: number };
type Script = Project['scripts'][number];

/** It works on a part of the project, or does another job with the same tool. */
const PARTIAL =
  / (?:-p|-pl|-C|-run|-bench|-list|--(?:package|projects?|directory|manifest-path|bin|lib|doc|test|tests|example|target|filter|no-run|no-default-features|prefix|workspace=|production|fix|global))(?:[ =]|$)/;
const SCRIPT_CALL =
  /^(?:(?:npm|pnpm|yarn|bun|composer|pdm|pipenv)(?: run(?:-script)?)?|make|just|mix|deno task) (?:-\S+ )*([\w:.-]+)(?: -\S*)*$/;
/** A script that starts one of these would fail, or do nothing, where no test was found. */
const FINDS_NO_TEST =
  /^(?:echo|exit|jest|vitest|mocha|ava|tap|phpunit|pest|pytest|node --test|react-scripts test)\b/;

/** What `npm init` writes. */
const PLACEHOLDER = /^echo "Error: no test specified/;

function isTask({ name, command }: Script): boolean {
  return command === `make ${name}` || command === `just ${name}`;
}

function callOf(script: Script, { package_manager: manager }: Project): string | undefined {
  if (isTask(script)) return script.command;
  if (manager === null) return undefined;
  const verb = manager === 'deno' ? 'task ' : manager === 'mix' ? '' : 'run ';
  return `${manager} ${verb}${shellWord(script.name)}`;
}

function scriptCalledBy(command: string, project: Project): Script | undefined {
  const name = SCRIPT_CALL.exec(command)?.[1];
  const [tool] = command.split(' ');
  return project.scripts.find(
    (script) => script.name === name && callOf(script, project)?.split(' ')[0] === tool,
  );
}

function fromCi(command: string, project: Project): Candidate[] {
  const script = scriptCalledBy(command, project);
  const named = script && purposeOfScript(script, project.ecosystem);
  if (named) return [{ ...named, command }];
  const purpose = purposeOfTool(command, project.ecosystem);
  if (purpose === undefined || PARTIAL.test(command)) return [];
  // A project that has set up nextest runs only its doctests without it.
  return [{ purpose, command, rank: command.includes('nextest') ? 0 : 100 }];
}

function fromScript(script: Script, project: Project): Candidate[] {
  const named = purposeOfScript(script, project.ecosystem);
  const command = callOf(script, project);
  if (PLACEHOLDER.test(script.command)) return [];
  return named && command !== undefined ? [{ ...named, command }] : [];
}

function bestOf(candidates: readonly Candidate[], purpose: Purpose): string | undefined {
  const fitting = candidates.filter((one) => one.purpose === purpose);
  return sortedBy(fitting, ({ rank, command }) => [
    Math.min(rank, 1000),
    command.length,
    command,
  ])[0]?.command;
}

/**
 * Options for logs, coverage and caches are CI's own business. Those of a linter decide what passes,
 * and Cargo's features what compiles.
 */
function differsOnlyInOptions(usual: string, inCi: string): boolean {
  const startOf = (command: string): string => withoutLauncher(command).split(' -', 1).join('');
  return startOf(usual) === startOf(inCi) && !/ --features\b/.test(inCi) && featuresIn(inCi) === '';
}

/** An Android build's `test` and `build` take in every variant, of which its CI names the one that works. */
export function variantIn(command: string | undefined): string | undefined {
  return /gradlew? test(\w*?(?:Debug|Release))(?:UnitTest)?(?: |$)/.exec(command ?? '')?.[1];
}

function usualCommands(
  { commands }: Project,
  variant: string | undefined,
): Partial<Record<Purpose, string | null>> {
  if (variant === undefined) return commands;
  return { ...commands, build: commands.build?.replace(/ build$/, ` assemble${variant}`) ?? null };
}

/** A script of the project's own may run tests of a kind that is not read. */
function runsUnseenTests(command: string, project: Project): boolean {
  const script = scriptCalledBy(command, project);
  return script !== undefined && !FINDS_NO_TEST.test(script.command);
}

/** Expo's template has Jest watch, and such a command never ends. */
function withoutWatching(command: string, project: Project): string {
  if (!/\bjest\b.* --watchAll$/.test(scriptCalledBy(command, project)?.command ?? ''))
    return command;
  return `${command}${command.startsWith('npm ') ? ' --' : ''} --watchAll=false`;
}

export function commandsOf(
  project: Project,
  { inCi, hasTests }: { inCi: readonly string[]; hasTests: boolean },
): Command[] {
  const run = inCi.flatMap((command) => fromCi(command, project));
  const scripts = project.scripts.flatMap((script) => fromScript(script, project));
  const usuals = usualCommands(project, variantIn(bestOf(run, 'test')));
  const compiled = { build: bestOf(run, 'build'), test: bestOf(run, 'test'), all: inCi };
  return PURPOSES.flatMap((purpose) => {
    const usual = usuals[purpose] ?? bestOf(scripts, purpose);
    const ofCi = bestOf(run, purpose);
    const keepsUsual =
      ofCi === undefined ||
      (usual !== undefined && purpose !== 'lint' && differsOnlyInOptions(usual, ofCi));
    const command = keepsUsual ? usual && withBuildFeatures(usual, compiled) : ofCi;
    if (command === undefined) return [];
    if (purpose === 'test' && !hasTests && !runsUnseenTests(command, project)) return [];
    const isInCi = inCi.includes(command);
    return { purpose, command: isInCi ? command : withoutWatching(command, project), isInCi };
  });
}
