import { compilePathList } from '@codegenie/path-patterns';
import type { ProbeConfig, Role } from '@codegenie/probe-contract';
import { folderOf } from './file-names';

const VENDORED =
  /^(?:_?vendor|vendored|third[_-]?party|3rd[_-]?party|node_modules|bower_components|site-packages|\.yarn|pods|godeps)$/i;
const FIXTURE =
  /^(?:(?:.*[_.-])?fixtures?(?:__)?|__testfixtures__|__snapshots__|test[_-]?(?:data|fixtures|resources|assets))$/i;
const EXAMPLE = /^(?:_{0,2}(?:examples?|samples?|demos?|playgrounds?)(?:__)?|template-.+)$/i;
const TEST_RESOURCES = /(?:^|\/)src\/(?:test|it|testFixtures)\/resources$/;
/** Gradle compiles this source set, and the tests import it. */
const TEST_CODE = /(?:^|\/)src\/testFixtures$/;
/** Below these, folders are package names: `com/example/demo` is somebody's main code. */
const JVM_SOURCES = /(?:^|\/)src\/[^/]+\/(?:java|kotlin|scala|groovy)$/;

const NPM_FILE =
  /\/(?:package(?:-lock)?\.json|pnpm-lock\.yaml|(?:yarn|deno)\.lock|bun\.lockb?|deno\.jsonc?)$/;
const CASE_FILE = /\/(?:input|output|expected|actual)\.[cm]?[jt]sx?$/;
const BROKEN_FILE =
  /\/(?:(?:bad|invalid)[_-]?syntax|(?:syntax|parse)[_-]?error|broken|malformed)\.\w+$/;
/** No other file's name changes its role. */
const TELLING_FILE = new RegExp(
  [NPM_FILE, CASE_FILE, BROKEN_FILE].map(({ source }) => `^${source}`).join('|'),
);

/** JavaScript tests keep small packages among them, to be resolved or installed. `tests/e2e/package.json` is a real one. */
function isTestPackage(path: string): boolean {
  return NPM_FILE.test(path) && /(?:^|\/)(?:__tests__\/|tests?\/[^/]+\/[^/]+\/)/.test(path);
}

/** A parser's or a compiler's test case, which is often broken on purpose: `test/errors/no-name/input.js`. */
function isTestCase(path: string): boolean {
  if (BROKEN_FILE.test(path)) return /(?:^|\/)(?:__tests__|tests?|spec)\//.test(path);
  return CASE_FILE.test(path) && /(?:^|\/)(?:__tests__|tests?|spec)\/[^/]+\/[^/]+\//.test(path);
}

/** Each benchmark installs what it is compared with, and none of that ships. */
function isBenchmarkPackage(path: string): boolean {
  return NPM_FILE.test(path) && /(?:^|\/)bench(?:marks?)?\/[^/]+\//.test(path);
}

/** When several lists in the settings name a path, the first of these wins. */
const PRECEDENCE = ['main', 'fixture', 'vendored', 'example'] as const;

/** No file has a longer path, but a reference to one, read from another file, can. */
const LONGEST_PATH = 4096;

interface FolderRole {
  readonly role: Role;
  /** The folder, with its slash, below which no other can change it. */
  readonly finalIn?: string;
}

function roleWithin(parent: FolderRole, folder: string): FolderRole {
  if (parent.finalIn !== undefined) return parent;
  const finalIn = `${folder}/`;
  const name = folder.slice(folder.lastIndexOf('/') + 1);
  if (TEST_CODE.test(folder)) return parent;
  if (FIXTURE.test(name) || TEST_RESOURCES.test(folder)) return { role: 'fixture', finalIn };
  if (VENDORED.test(name)) return { role: 'vendored', finalIn };
  if (JVM_SOURCES.test(folder)) return { role: parent.role, finalIn };
  return EXAMPLE.test(name) ? { role: 'example' } : parent;
}

/** A function from a file's path to its role: by the `roles` setting, or else by its folders' names. */
export function compileRoles(roles: ProbeConfig['roles']): (path: string) => Role {
  const overrides = PRECEDENCE.flatMap((role) =>
    roles[role] ? [{ role, matches: compilePathList(roles[role]) }] : [],
  );
  const known = new Map<string, FolderRole>([['', { role: 'main' }]]);
  function roleOfFolder(folder: string): FolderRole {
    let found = known.get(folder);
    if (!found) known.set(folder, (found = roleWithin(roleOfFolder(folderOf(folder)), folder)));
    return found;
  }
  // Paths mostly come in order, and a folder of fixtures may have thousands of folders in it.
  let latest: FolderRole | undefined;
  function roleByFolder(path: string): Role {
    if (latest?.finalIn === undefined || !path.startsWith(latest.finalIn))
      latest = roleOfFolder(folderOf(path.slice(0, LONGEST_PATH)));
    return latest.role;
  }
  function roleByPath(path: string): Role {
    const role = roleByFolder(path);
    if (!TELLING_FILE.test(path.slice(folderOf(path).length))) return role;
    if (role === 'fixture' || isTestPackage(path) || isTestCase(path)) return 'fixture';
    return role === 'main' && isBenchmarkPackage(path) ? 'example' : role;
  }
  return (path) => overrides.find(({ matches }) => matches(path))?.role ?? roleByPath(path);
}
