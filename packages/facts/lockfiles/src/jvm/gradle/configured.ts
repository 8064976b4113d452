import { fileIn, resolveIn } from '../../folders';
import type { Lookup, Value } from '../../placeholders';
import type { Repository } from '../../repository';
import { expand } from '../project';
import { hasPlugin, type BuildLogic } from './build-logic';
import type { Build, Member } from './builds';
import { gradleProperties } from './properties';
import { gradleScript, type Request, type Script, type Setting } from './script';
import { UNKNOWN } from './template';

const MAX_SCRIPTS = 64;

type Filed<Fact> = Fact & { readonly file: string; readonly isConvention: boolean };
type Facts = { readonly requests: Filed<Request>[]; readonly settings: Filed<Setting>[] };

/** What one project's script says, with the scripts and convention plugins that it applies. */
interface Statements {
  readonly byTarget: Map<string, Facts>;
  readonly variables: Map<string, Value>;
  forcesVersions: boolean;
}

/** All that reaches a project from its own script and those above it, nearest first. */
export type Configured = Facts & { readonly lookup: Lookup; readonly forcesVersions: boolean };

async function readStatements(
  repository: Repository,
  build: Build,
  logic: BuildLogic,
  member: Member,
): Promise<Statements> {
  const all: Statements = { byTarget: new Map(), variables: new Map(), forcesVersions: false };
  // By file, or by a plugin's code, which several plugins may share.
  const scripts = new Map<string | Script, { file: string; owner: string }>();
  if (member.script !== undefined)
    scripts.set(member.script, { file: member.script, owner: 'self' });
  const shared: Lookup = (name) => build.catalog.get(name) ?? logic.constants.get(name);
  for (const [key, { file, owner }] of scripts) {
    const isConvention = typeof key !== 'string';
    const script = isConvention ? key : await repository.read(gradleScript, file);
    if (!script) continue;
    const whom = (target: string): string => (target === 'self' ? owner : target);
    const factsFor = (target: string): Facts => {
      const facts = all.byTarget.get(whom(target)) ?? { requests: [], settings: [] };
      all.byTarget.set(whom(target), facts);
      return facts;
    };
    // The spread comes last, or Node 20 gives each object a hidden class of its own.
    for (const one of script.requests)
      factsFor(one.target).requests.push({ file, isConvention, ...one });
    for (const one of script.settings)
      factsFor(one.target).settings.push({ file, isConvention, ...one });
    for (const { name, text, target } of logic.plugins.size > 0 ? script.settings : []) {
      const id = name === 'plugin' ? expand({ text }, shared)?.text : undefined;
      for (const { file, code } of logic.plugins.get(id ?? '') ?? [])
        if (!scripts.has(code)) scripts.set(code, { file, owner: whom(target) });
    }
    for (const { name, text, line } of script.variables) {
      // Which of two values is in force takes a run to tell.
      const isContested = (all.variables.get(name)?.text ?? text) !== text;
      all.variables.set(name, { text: isContested ? UNKNOWN : text, at: { file, line } });
    }
    all.forcesVersions ||= script.forcesVersions;
    for (const { path, isFromRoot, target } of script.applied) {
      const next = resolveIn(isFromRoot ? build.folder : member.folder, path);
      if (next === undefined || scripts.has(next) || scripts.size >= MAX_SCRIPTS) continue;
      if (await repository.follow(next)) scripts.set(next, { file: next, owner: whom(target) });
    }
  }
  const file = fileIn(member.folder, 'gradle.properties');
  const properties = repository.has(file) ? await repository.read(gradleProperties, file) : [];
  for (const { name, text, line } of properties?.toReversed() ?? [])
    if ((all.variables.get(name)?.text ?? `\${${name}}`) === `\${${name}}`)
      all.variables.set(name, { text, at: { file, line } });
  return all;
}

/** `:a:b`, `:a`, `:`. */
function lineageOf(id: string): string[] {
  const parts = id === ':' ? [''] : id.split(':', MAX_SCRIPTS);
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(':') || ':');
}

export async function configure(
  repository: Repository,
  build: Build,
  logic: BuildLogic,
): Promise<Map<Member, Configured>> {
  const statements = new Map<string, Statements>();
  for (const member of build.members.values())
    statements.set(member.id, await readStatements(repository, build, logic, member));
  function configured({ id }: Member): Configured {
    const layers = lineageOf(id).flatMap((one) => statements.get(one) ?? []);
    const facts = layers.flatMap(({ byTarget }, depth) =>
      [depth === 0 ? 'self' : 'subprojects', id, 'allprojects'].flatMap(
        (target) => byTarget.get(target) ?? [],
      ),
    );
    // `def x = project.x` only passes on what is defined further up.
    const lookup: Lookup = (name) =>
      build.catalog.get(name) ??
      layers
        .flatMap(({ variables }) => variables.get(name) ?? [])
        .find(({ text }) => text !== `\${${name}}`) ??
      logic.constants.get(name);
    const settings = facts.flatMap((one) => one.settings);
    const plugins = settings.flatMap(({ name, text }) =>
      name === 'plugin' ? (expand({ text }, lookup)?.text ?? []) : [],
    );
    return {
      requests: facts
        .flatMap(({ requests }) => requests)
        .filter(
          (one) => !one.isConvention || !one.needsPlugin || hasPlugin(plugins, one.needsPlugin),
        ),
      settings,
      lookup,
      forcesVersions: layers.some(({ forcesVersions }) => forcesVersions),
    };
  }
  return new Map(Array.from(build.members.values(), (member) => [member, configured(member)]));
}
