import { foldersAbove } from '@codegenie/answer-kit';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { compileGlobs } from '@codegenie/path-patterns';
import { posix } from 'node:path';

export type BlindSpot = {
  readonly reason:
    | 'computed_import'
    | 'unparsed_file'
    | 'unparsed_language'
    | 'configuration'
    | 'started_program'
    | 'auto_import'
    | 'no_test_found'
    | 'unresolved_import';
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
};

/** How a change spreads where no import can be followed. */
export type Spread =
  | 'nowhere'
  | 'folder'
  | 'runner'
  | 'project'
  | 'nearby_tests'
  | 'heir'
  | 'binding'
  | 'build_logic'
  | 'dependent'
  | 'untraced';

const PROSE =
  /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:LICEN[CS]E|COPYING|CODEOWNERS|\.gitignore|codegenie-report\.html)[^/]*$|^\.github\//;
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|app)\//;
const SETTINGS =
  /^(?:\..+rc(?:\.\w+)?|.+\.(?:conf|config|workspace)(?:\.[\w-]+)*\.\w+|.+\.(?:toml|ini|cfg|lock)|Makefile|\.env.*)$/;
const isOfEcosystem = compileGlobs(
  ECOSYSTEMS.flatMap(({ files: { manifests, locks, settings = [] } }) =>
    [...Object.values(manifests), ...Object.values(locks), settings].flat(),
  ),
);
const TEST_DATA =
  /(?:^|\/)(?:[\w.-]*fixtures?(?:__)?|testdata|__snapshots__|__mocks__|__tests__|tests?|spec)\//;
const RUNNER_CONFIG =
  /(?:^|\/)(?:(?:vitest|vite|jest|playwright|cypress|karma|wdio|ava|babel)(?:[.-][\w-]+)*\.(?:conf|config|workspace)\b[^/]*|jest[\w.-]*\.json|\.mocharc\.\w+|(?:spec|rails|test)_helper\.rb)$/;

/** A runner or a library loads these by their names. */
const SET_UP =
  /(?:^|\/)(?:src\/setupTests\.[jt]sx?|src\/test\.ts|\.storybook\/preview\.\w+|tests\/Pest\.php|(?:spec|test)\/factories(?:\/.+)?\.rb|cypress\/support\/.+)$/;

export function isTestSupport(file: string): boolean {
  return TEST_DATA.test(file) || /(?:^|\/)conftest\.py$/.test(file);
}

/** A Rust file can hold both code and its tests. */
export function holdsOwnTests(file: string): boolean {
  return /(?:^|\/)src\/.*\.rs$/.test(file);
}

/** A runner loads it, and with it all that it imports or names, for each test. */
export function isRunnerConfig(file: string): boolean {
  return RUNNER_CONFIG.test(file) || SET_UP.test(file);
}

/** For a file of a Gradle build's own plugins: the folder of that build. */
export function buildFolderOf(file: string): string | undefined {
  const found = /^(?:(.*?)\/)?(?:buildSrc|build-logic)\/(?!(?:.*\/)?src\/test\/)/.exec(file);
  return found ? (found[1] ?? '.') : undefined;
}

/** A template or a prompt, which lies among the code that reads it. */
function isPackageData(file: string, parsed: ReadonlySet<string>): boolean {
  if (/^[A-Z_-]+(?:\.|$)/.test(posix.basename(file)) || file.startsWith('.')) return false;
  return (
    SOURCE_FOLDER.test(file) || foldersAbove(file).some((one) => parsed.has(`${one}/__init__.py`))
  );
}

export function isSettings(file: string): boolean {
  return SETTINGS.test(posix.basename(file)) || isOfEcosystem(file);
}

export function spreadOf(
  file: string,
  known: {
    readonly settings: ReadonlySet<string>;
    readonly parsed: ReadonlySet<string>;
    readonly imported: ReadonlySet<string>;
    readonly tests: ReadonlySet<string>;
  },
): Spread {
  const isConfig = isRunnerConfig(file) || (isSettings(file) && !known.imported.has(file));
  if (known.settings.has(file) || (isConfig && !known.tests.has(file))) return 'folder';
  if (known.parsed.has(file) && !file.includes('__mocks__/')) return 'nowhere';
  if (TEST_DATA.test(file)) return 'nearby_tests';
  const isProse = PROSE.test(file) && !isPackageData(file, known.parsed);
  return known.imported.has(file) || isProse ? 'nowhere' : 'project';
}

const WHY: Readonly<Record<Exclude<Spread, 'nowhere'>, Pick<BlindSpot, 'reason' | 'message'>>> = {
  folder: {
    reason: 'configuration',
    message: 'a manifest, lock or config changed, so every test below its folder is listed',
  },
  runner: {
    reason: 'configuration',
    message: "a test runner's config uses the change, so every test below its folder is listed",
  },
  project: {
    reason: 'unparsed_file',
    message: 'its users cannot be followed, so any tests of its project are listed',
  },
  nearby_tests: {
    reason: 'unparsed_file',
    message: 'its users cannot be followed, so the nearest tests are listed',
  },
  binding: {
    reason: 'unparsed_language',
    message: "it builds a module for another language, so that language's nearest tests are listed",
  },
  build_logic: {
    reason: 'configuration',
    message: "it is part of the build's own code, so every test of that build is listed",
  },
  heir: {
    reason: 'configuration',
    message: 'it builds on settings that changed, so every test below its folder is listed',
  },
  dependent: {
    reason: 'configuration',
    message:
      'it depends on a project that the change reaches and imports nothing of it, so its tests are listed',
  },
  untraced: {
    reason: 'no_test_found',
    message: "no test was seen to use it, so its project's tests are listed",
  },
};

export function spotFor(file: string, spread: Spread): BlindSpot[] {
  return spread === 'nowhere' ? [] : [{ ...WHY[spread], file }];
}
