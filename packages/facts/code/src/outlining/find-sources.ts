// Which files are read, and in which language. Mostly the extension tells. A program such as `bin/cli`
// has none, and Drupal's PHP has some that others use too, so there the file's opening does.
import { ok, type Result } from '@codegenie/errors';
import type { FileReader, ProbeFiles, Steps } from '@codegenie/probe-contract';
import { batchesOf } from '@codegenie/probe-kit';
import { isOwn } from '../roles';
import type { Identify } from './outline-reader';

interface Listed {
  readonly names: readonly string[];
  readonly sources: readonly string[];
}

/** By the name that a language is counted under: the extension that its scripts are read as having. */
export const SCRIPT_EXTENSIONS: ReadonlyMap<string, string> = new Map([
  ['javascript', '.js'],
  ['typescript', '.ts'],
  ['python', '.py'],
  ['ruby', '.rb'],
  ['php', '.php'],
]);

/** A LICENSE or a Makefile is not worth opening. */
const DOUBTFUL = [
  '**',
  '!**/{*.*,[A-Z][A-Z]*,[A-Z]*file}',
  '**/*.{inc,module,install,theme,profile}',
];

function languageReader(path: string, identify: Identify): FileReader<string | null> {
  const identifier = identify(path.slice(path.lastIndexOf('/') + 1));
  return {
    id: 'script',
    dialect: identifier.dialect,
    parse(bytes): Result<string | null, never> {
      const opening = String.fromCharCode(...bytes.subarray(0, '<?php'.length));
      if (opening.startsWith('#!')) return ok(identifier.of(bytes)?.group ?? null);
      return ok(opening === '<?php' ? 'php' : null);
    },
  };
}

function listMapped(files: ProbeFiles, globs: readonly string[]): string[] {
  return files.list(...globs).filter((path) => isOwn(files.roleOf(path)));
}

async function findScripts(
  steps: Steps,
  identify: Identify,
  languages: readonly Listed[],
): Promise<[path: string, language: number][]> {
  const scripts: [string, number][] = [];
  for (const { name, paths } of batchesOf(listMapped(steps.files, DOUBTFUL))) {
    const { value } = await steps.run({ name: `scripts ${name}`, paths }, async ({ files }) => {
      const found: (string | null)[] = [];
      for (const path of paths) {
        await files.follow(path);
        const read = await files.parse(path, languageReader(path, identify));
        found.push(read.ok ? read.value : null);
      }
      return found;
    });
    paths.forEach((path, at) => {
      const group = value[at] ?? '';
      const language = languages.findIndex(({ names }) => names.includes(group));
      if (language >= 0 && SCRIPT_EXTENSIONS.has(group)) scripts.push([path, language]);
    });
  }
  return scripts;
}

/** For each listed path, the position of its language, or -1. */
async function positionsOf(
  steps: Steps,
  identify: Identify,
  languages: readonly Listed[],
): Promise<number[]> {
  const found = new Map<string, number>();
  languages.forEach(({ sources }, position) => {
    for (const path of listMapped(steps.files, sources)) found.set(path, position);
  });
  // A `.inc` file is C's, unless it opens as PHP.
  for (const [path, position] of await findScripts(steps, identify, languages))
    found.set(path, position);
  return steps.files.list().map((path) => found.get(path) ?? -1);
}

/** In the order of their paths. It is a step, so an edit that adds no file does not judge every path again. */
export async function findSources<Language extends Listed>(
  steps: Steps,
  identify: Identify,
  languages: readonly Language[],
): Promise<Map<string, Language>> {
  const step = { name: 'sources', given: languages.map(({ sources }) => sources) };
  const { value } = await steps.run(step, (inner) => positionsOf(inner, identify, languages));
  const found = new Map<string, Language>();
  steps.files.list().forEach((path, at) => {
    const language = languages[value[at] ?? -1];
    if (language) found.set(path, language);
  });
  return found;
}
