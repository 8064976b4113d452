// What a repository leaves for its tools to decide: packages that no lock holds, and versions that
// are written somewhere else.
import type { Role } from '@codegenie/probe-contract';
import { groupedBy, mainOf, sortedOnce } from '@codegenie/probe-kit';
import type { ProjectRow, RuntimeRow } from '../build-system/facts';
import type { Facts as Dependencies } from '../dependencies/facts';
import type { Gap } from './facts';
import { ecosystemsOfFile } from './unreadable';

type Package = Dependencies['packages'][number];

const commit = (command: string, file: string): string => `run "${command}" and commit ${file}`;

/** By package manager, or else by ecosystem. */
const HOW_TO_LOCK: Readonly<Record<string, string | undefined>> = {
  npm: commit('npm install --package-lock-only', 'package-lock.json'),
  pnpm: commit('pnpm install --lockfile-only', 'pnpm-lock.yaml'),
  yarn: commit('yarn install', 'yarn.lock'),
  bun: commit('bun install --save-text-lockfile', 'bun.lock'),
  deno: commit('deno install', 'deno.lock'),
  pypi: 'lock them, as with "uv lock" or "pip-compile", and commit the result',
  poetry: commit('poetry lock', 'poetry.lock'),
  pdm: commit('pdm lock', 'pdm.lock'),
  pipenv: commit('pipenv lock', 'Pipfile.lock'),
  cargo: commit('cargo generate-lockfile', 'Cargo.lock'),
  maven:
    'run "mvn org.cyclonedx:cyclonedx-maven-plugin:makeAggregateBom -DoutputDirectory=. -DoutputFormat=json -DincludeTestScope=true" and commit bom.json',
  gradle:
    'add "dependencyLocking { lockAllConfigurations() }", run "gradle dependencies --write-locks" in each project and commit gradle.lockfile',
  sbt: 'run "sbt dependencyTree"',
  gem: commit('bundle lock', 'Gemfile.lock'),
  composer: commit('composer update --no-install', 'composer.lock'),
  nuget: commit('dotnet restore --use-lock-file', 'packages.lock.json'),
  hex: commit('mix deps.get', 'mix.lock'),
  pub: commit('dart pub get', 'pubspec.lock'),
  swift: commit('swift package resolve', 'Package.resolved'),
  cocoapods: commit('pod install', 'Podfile.lock'),
  conan: commit('conan lock create .', 'conan.lock'),
  generic: 'configure the build, and read what it finds and fetches',
  vcpkg: 'run "vcpkg install --dry-run"',
  bazel: 'run "bazel mod graph"',
  conda: 'run "conda list" in its environment',
};

/** These name every package that is installed, and not only the direct ones. */
const LISTS_ALL = /(?:^|\/)(?:go\.mod|packages\.config)$/;
const BEFORE_PRUNING = /^1\.(?:\d|1[0-6])(?!\d)/;
const PLACEHOLDER = /\$[{(\w]/;

/** Where Maven is given no version, a parent or a BOM has it. Elsewhere that means "the newest". */
function isVersionedElsewhere({ ecosystem, version, declared_by: declarations }: Package): boolean {
  return (
    version === null &&
    declarations.some(({ range }) =>
      range === null ? ecosystem === 'maven' : PLACEHOLDER.test(range),
    )
  );
}

/** A resolver such as pip-compile wrote its file. Or it has hashes, which pip wants for all or none. */
function isResolved({ ecosystem, direct, digests = [] }: Package): boolean {
  return ecosystem === 'pypi' && (direct !== true || digests.length > 0);
}

function unlockedIn({ packages, lockfiles }: Dependencies): Package[] {
  const complete = new Set([
    ...lockfiles.map(({ file }) => file),
    ...packages.filter(isResolved).map(({ file }) => file),
  ]);
  // pip-compile makes requirements.txt from requirements.in.
  const isLocked = (file: string): boolean =>
    complete.has(file) || complete.has(file.replace(/\.in$/, '.txt')) || LISTS_ALL.test(file);
  return packages.filter(({ file }) => !isLocked(file));
}

export function packageGaps(
  dependencies: Dependencies | undefined,
  projects: readonly ProjectRow[],
  roleOf: (file: string) => Role,
): Gap[] {
  if (!dependencies) return [];
  const byPlace = groupedBy(projects, ({ ecosystem, path }) => `${ecosystem} ${path}`);
  const declared = unlockedIn(dependencies).flatMap((row) =>
    row.declared_by.map(({ project: path, file }) => {
      const candidates = byPlace.get(`${row.ecosystem} ${path}`);
      const project = candidates?.find((one) => one.file === file) ?? candidates?.[0];
      return { row, file, tool: project?.package_manager ?? row.ecosystem };
    }),
  );
  const groups = groupedBy(declared, ({ row, file }) => `${row.ecosystem} ${file}`);
  return [...groups.values()].flatMap((same): Gap[] => {
    const [{ row, file, tool }] = same;
    const common = {
      remedy: HOW_TO_LOCK[tool] ?? HOW_TO_LOCK[row.ecosystem] ?? 'ask its build tool for the list',
      ecosystems: [row.ecosystem],
      role: roleOf(file),
      file,
    };
    const unlocked: Gap = {
      kind: 'no_lock',
      message: `the transitive ${row.ecosystem === 'generic' ? 'C and C++' : row.ecosystem} packages, which no lock lists`,
      hides: ['packages'],
      ...common,
    };
    const names = same.filter((one) => isVersionedElsewhere(one.row)).map((one) => one.row.name);
    const elsewhere: Gap = {
      kind: 'outside_version',
      message:
        'the versions that a parent, a BOM or a property sets outside the files that are read',
      hides: ['versions'],
      packages: sortedOnce(names),
      ...common,
    };
    return names.length > 0 ? [unlocked, elsewhere] : [unlocked];
  });
}

/** A parent's `dependencies` are inherited. Where there are packages, `packageGaps` already says so. */
export function inheritedGaps(
  dependencies: Dependencies | undefined,
  projects: readonly ProjectRow[],
): Gap[] {
  if (mainOf(dependencies?.packages ?? []).some(({ ecosystem }) => ecosystem === 'maven'))
    return [];
  return mainOf(projects)
    .filter(({ package_manager: tool, builds_on: outside }) => tool === 'maven' && outside)
    .map(({ role, file }) => ({
      kind: 'outside_version',
      message: 'the packages that a parent outside the repository may add',
      remedy: 'run "mvn dependency:tree"',
      hides: ['packages'],
      ecosystems: ['maven'],
      role,
      file,
    }));
}

/** Only from Go 1.17 on does a go.mod list the modules that its requirements need. */
export function oldGoModuleGaps(
  dependencies: Dependencies | undefined,
  runtimes: readonly RuntimeRow[],
): Gap[] {
  const requiring = new Set(dependencies?.packages.map(({ file }) => file));
  return runtimes
    .filter(({ file, version }) => file.endsWith('go.mod') && BEFORE_PRUNING.test(version))
    .filter(({ file }) => requiring.has(file))
    .map(({ file, line, role }) => ({
      kind: 'no_lock',
      message: 'the transitive golang packages, which a go.mod for Go 1.16 or older leaves out',
      remedy: 'run "go mod tidy -go=1.17"',
      hides: ['packages'],
      ecosystems: ['golang'],
      role,
      file,
      line,
    }));
}

/** An install would move such a lock, or refuse to run. */
export function staleLockGaps(dependencies: Dependencies | undefined): Gap[] {
  return (dependencies?.lockfiles ?? [])
    .filter(({ in_sync: isInSync }) => isInSync === false)
    .map(({ file, role }) => ({
      kind: 'no_lock',
      message: 'the versions that an install would choose, since a lock is out of sync',
      remedy: 'update the lock with its tool, and commit it',
      hides: ['versions'],
      ecosystems: ecosystemsOfFile(file),
      role,
      file,
    }));
}
