// What a file is for, by its path.
import { foldersAbove } from '@codegenie/answer-kit';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { compileGlobs } from '@codegenie/path-patterns';
import { posix } from 'node:path';

export const JAVASCRIPT: RegExp = /\.[cm]?[jt]sx?$/;

const PROSE =
  /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:(?:UN)?LICEN[CS]E|CNAME|COPYING|CODEOWNERS|\.gitignore|codegenie-report\.html)[^/]*$|^\.github\//;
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

/** Markdown that lies among code may be a template or a prompt. */
export function isProse(file: string, parsed: ReadonlySet<string>): boolean {
  if (!PROSE.test(file)) return false;
  if (/^[A-Z_-]+(?:\.|$)/.test(posix.basename(file)) || file.startsWith('.')) return true;
  const isInPackage = foldersAbove(file).some((one) => parsed.has(`${one}/__init__.py`));
  return !isInPackage && !SOURCE_FOLDER.test(file);
}

export function isOfWebsite(file: string): boolean {
  return /^(?:docs?|website|site|public)\//.test(file);
}

export function isTestData(file: string): boolean {
  return TEST_DATA.test(file);
}

export function isSettings(file: string): boolean {
  return SETTINGS.test(posix.basename(file)) || isOfEcosystem(file);
}
