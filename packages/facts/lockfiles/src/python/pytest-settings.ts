import { ok } from '@codegenie/errors';
import { at, parseToml, textsOf } from '@codegenie/parsers';
import type { FileReader } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';
import { joined } from '../testing/paths';
import type { Survey } from '../testing/survey';

type Settings = {
  names: string[];
  importRoots: string[];
  paths: string[];
  skipped: string[];
  ignored: string[];
};

export type PytestSettings = Settings & { file: string; folder: string };

/** `--ignore` and `--ignore-glob`, as globs. In the latter, a `*` also crosses folders. */
function ignoredBy(options: string): string[] {
  return Array.from(
    options.matchAll(/(?:^| )--ignore(-glob)?[= ]["']?([^\s"']+)/g),
    ([, isGlob, path = '']) =>
      joined(
        '.',
        isGlob ? path.replace(/^\*+\/?/, (stars) => (stars.endsWith('/') ? '**/' : '**/*')) : path,
      ),
  );
}

function settingsFrom(valuesOf: (key: string) => string[]): Settings {
  const words = (key: string): string[] => valuesOf(key).join(' ').match(/\S+/g) ?? [];
  return {
    names: words('python_files'),
    importRoots: words('pythonpath'),
    paths: words('testpaths'),
    skipped: words('norecursedirs'),
    ignored: ignoredBy(words('addopts').join(' ')),
  };
}

function iniReader(section: string, isOwnFile = false): FileReader<Settings | null> {
  return textReader(`pytest-ini ${section} ${String(isOwnFile)}`, (text) => {
    const lines = text.split('\n').filter((line) => !/^\s*(?:[#;]|$)/.test(line));
    const start = lines.findIndex((line) => line.startsWith(`[${section}]`));
    if (start < 0 && !isOwnFile) return ok(null);
    const values = new Map<string, string[]>();
    let value: string[] = [];
    for (const line of lines.slice(start + 1)) {
      if (line.startsWith('[')) break;
      const key = /^(\w+) *[=:]/.exec(line);
      if (key?.[1]) values.set(key[1], (value = []));
      value.push(line.slice(key?.[0].length));
    }
    return ok(settingsFrom((key) => values.get(key) ?? []));
  });
}

function tomlReader(...keys: string[]): FileReader<Settings | null> {
  return textReader(`pytest-toml ${keys.join('.')}`, (text) => {
    if (!text.includes('pytest')) return ok(null);
    const parsed = parseToml(text);
    if (!parsed.ok) return parsed;
    const table = at(parsed.value, ...keys, 'ini_options') ?? at(parsed.value, ...keys);
    return ok(table ? settingsFrom((key) => textsOf(at(table, key))) : null);
  });
}

// In the order in which pytest tries them.
const SOURCES = Object.entries({
  'pytest.toml': tomlReader('pytest'),
  '.pytest.toml': tomlReader('pytest'),
  'pytest.ini': iniReader('pytest', true),
  '.pytest.ini': iniReader('pytest', true),
  'pyproject.toml': tomlReader('tool', 'pytest'),
  'tox.ini': iniReader('pytest'),
  'setup.cfg': iniReader('tool:pytest'),
});

export async function settingsIn(
  survey: Pick<Survey, 'has' | 'read'>,
  folder: string,
): Promise<PytestSettings | undefined> {
  for (const [name, reader] of SOURCES) {
    const file = joined(folder, name);
    const settings = survey.has(file) && (await survey.read(file, reader));
    if (settings) return { ...settings, file, folder };
  }
  return undefined;
}
