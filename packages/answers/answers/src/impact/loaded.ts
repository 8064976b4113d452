// Files that a change reaches and that nothing is seen to use, because a runner, a framework or
// another language loads them. The change spreads on from each.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import type { Spread } from './blind-spots';
import type { Evidence } from './evidence';
import { buildFolderOf, isRunnerConfig } from './file-kinds';
import { setsUpTests } from './loaders';
import { loadedByRunners } from './runner-settings';
import type { Walked } from './spreads';

/** On the JVM these name classes, which a library then makes. */
const RESOURCE = /(?:^|\/)src\/[^/]+\/res(?:ources)?\/|(?:^|\/)module-info\.java$/;
const BUILD_SCRIPT = /(?:^|\/)build\.rs$/;
/** Crates with which Rust is built into a module of another language. */
const BINDINGS = /^(?:pyo3|napi|neon|wasm[-_]bindgen|magnus|rustler|jni|uniffi)$/;

/** The manifests of the crates that are such modules. */
function bindingManifests(knowledge: Knowledge): Map<string, string> {
  const declarations = factsOf(knowledge, 'dependencies')
    .packages.filter(({ ecosystem, name }) => ecosystem === 'cargo' && BINDINGS.test(name))
    .flatMap(({ declared_by: all }) => all);
  return new Map(declarations.map(({ project, file }) => [project, file]));
}

export function spreadsOfLoaded(
  knowledge: Knowledge,
  { touched, known: { parsed, tests, projectOf }, graph }: Walked,
  read: Evidence['read'],
): Map<string, Spread> {
  const isLoadable = (file: string): boolean => parsed.has(file) && !tests.has(file);
  const bySettings = read && loadedByRunners(knowledge, isLoadable, read);
  const bindings = bindingManifests(knowledge);
  const spreads = new Map<string, Spread>();
  for (const file of touched) {
    for (const settings of bySettings?.get(file) ?? []) spreads.set(settings, 'runner');
    const binding = file.endsWith('.rs') ? bindings.get(projectOf(file)) : undefined;
    if (binding !== undefined) spreads.set(binding, 'binding');
    if (isRunnerConfig(file) && !tests.has(file)) spreads.set(file, 'runner');
    else if (buildFolderOf(file) !== undefined && parsed.has(file))
      spreads.set(file, 'build_logic');
    else if (BUILD_SCRIPT.test(file) || (read && setsUpTests(file, read)))
      spreads.set(file, 'project');
    else if (RESOURCE.test(file) && !graph.leadsToTest(file)) spreads.set(file, 'project');
  }
  return spreads;
}
