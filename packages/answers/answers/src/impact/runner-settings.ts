// The code that a test runner loads for every test, because a settings file names it.
import { foldersAbove, type Knowledge } from '@codegenie/answer-kit';
import { at, entriesOf, parseJson, textOf, textsOf } from '@codegenie/parsers/json';
import { posix } from 'node:path';

type Parts = (text: string) => readonly string[];

const IN_MANIFEST = [
  ...['setupFiles', 'setupFilesAfterEnv', 'globalSetup', 'testEnvironment'].map((key) => [
    'jest',
    key,
  ]),
  ...['require', 'file'].map((key) => ['mocha', key]),
  ...['require', 'nodeArguments'].map((key) => ['ava', key]),
];
const LOADING_OPTION = /(?:^|\s)(?:-r|--(?:require|import|loader|file|preload|setup\w*))[\s=]+\S+/g;

const matching =
  (part: RegExp): Parts =>
  (text) =>
    text.match(part) ?? [];

const inManifest: Parts = (text) => {
  const parsed = parseJson(text);
  if (!parsed.ok) return [];
  const scripts = entriesOf(at(parsed.value, 'scripts')).filter(([name]) => name.includes('test'));
  return [
    ...scripts.flatMap(([, script]) => textOf(script)?.match(LOADING_OPTION) ?? []),
    ...IN_MANIFEST.flatMap((keys) => textsOf(at(parsed.value, ...keys))),
  ];
};

/** For each kind of settings file, the parts of it that name what a runner loads. */
const SETTINGS: readonly (readonly [name: RegExp, parts: Parts])[] = [
  [/^package\.json$/, inManifest],
  [/^(?:\.mocharc\.(?:jsonc?|ya?ml)|mocha\.opts|jest[\w.-]*\.json|\.rspec)$/, matching(/.+/g)],
  [/^(?:\.babelrc|babel\.config)(?:\.json)?$/, matching(/"\.[^"]*"/g)],
  [
    /^(?:vitest|vite|jest|playwright|cypress)\b.*\.[cm]?[jt]s$/,
    matching(/\b(?:setupFiles\w*|globalSetup|testEnvironment)["']?\s*:\s*(?:\[[^\]]*|.*)/g),
  ],
  [/^bunfig\.toml$/, matching(/preload\s*=\s*(?:\[[^\]]*\]|.*)/g)],
  [/^phpunit[\w.-]*\.xml(?:\.dist)?$/, matching(/bootstrap\s*=\s*"[^"]*"/g)],
  [
    /^(?:pyproject\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg)$/,
    matching(
      /[\s"'=]-p[\s"',]*[\w.]+|DJANGO_SETTINGS_MODULE.*|(?:pytest11|entry-points|poetry\.plugins).*(?:\n[^[\n].*)*/g,
    ),
  ],
  [/^manage\.py$/, matching(/DJANGO_SETTINGS_MODULE.*/g)],
];

const ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.tsx', '.rb', '/index.ts', '/index.js'];
const PYTHON_ENDINGS = ['.py', '/__init__.py'];

/** Where a word could lead from a folder. RSpec and Python look in one more. */
function candidatesFor(word: string): string[] {
  const path = word.replace(/^<rootDir>\//, '');
  const module = word.replaceAll('.', '/');
  return [
    ...ENDINGS.map((ending) => path + ending),
    `spec/${path}.rb`,
    ...PYTHON_ENDINGS.flatMap((ending) => [module + ending, `src/${module}${ending}`]),
  ];
}

/** From each such file of code to the settings that name it. */
export function loadedByRunners(
  { files, roleOf }: Knowledge,
  isCode: (file: string) => boolean,
  read: (file: string) => string,
): Map<string, string[]> {
  const loaded = new Map<string, string[]>();
  for (const file of files) {
    const name = file.slice(file.lastIndexOf('/') + 1);
    const [, partsOf] = SETTINGS.find(([pattern]) => pattern.test(name)) ?? [];
    if (!partsOf || roleOf?.(file) === 'fixture') continue;
    const words = partsOf(read(file)).flatMap((text) => text.match(/[\w.<>@/-]{2,200}/g) ?? []);
    for (const word of new Set(words)) {
      // A runner is often started above its settings.
      const code = foldersAbove(file)
        .flatMap((folder) => candidatesFor(word).map((path) => posix.join(folder, path)))
        .find(isCode);
      if (code !== undefined) loaded.set(code, [...(loaded.get(code) ?? []), file]);
    }
  }
  return loaded;
}
