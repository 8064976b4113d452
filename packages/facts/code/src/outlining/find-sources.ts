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

async function findScripts<Language extends Listed>(
  steps: Steps,
  identify: Identify,
  languages: readonly Language[],
): Promise<[path: string, language: Language][]> {
  const scripts: [string, Language][] = [];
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
      const language = languages.find(({ names }) => names.includes(group));
      if (language && SCRIPT_EXTENSIONS.has(group)) scripts.push([path, language]);
    });
  }
  return scripts;
}

/** In the order of their paths. */
export async function findSources<Language extends Listed>(
  steps: Steps,
  identify: Identify,
  languages: readonly Language[],
): Promise<Map<string, Language>> {
  const found = new Map(await findScripts(steps, identify, languages));
  for (const language of languages)
    for (const path of listMapped(steps.files, language.sources)) found.set(path, language);
  return new Map([...found].sort((a, b) => (a[0] < b[0] ? -1 : 1)));
}
