import { compileGlobs } from '@codegenie/path-patterns';
import { sanitizeValue } from '@codegenie/sanitizer';
import { findPackages, findProjects, inMemory } from '../src';
import { LOCK_FILES, MANIFEST_FILES, MARKER_FILES } from '../src/files';

/** Ids of the formats that have read a file without a problem. */
export const formatsRead = new Set<string>();

/** Behaves like a probe's files: undeclared reads throw, and results pass the sanitizer and JSON. */
function strictly(files, readable: readonly string[]) {
  const source = inMemory(files);
  const isReadable = compileGlobs(readable);
  const isListed = compileGlobs([...MANIFEST_FILES, ...LOCK_FILES, ...MARKER_FILES]);
  const followed = new Set();
  return {
    roleOf: (path) => (/(^|\/)examples\//.test(path) ? 'example' : 'main'),
    list: (...globs) => source.list(...globs).filter(isListed),
    has: (path) => isListed(path) && source.has(path),
    follow: (path) => (followed.add(path), source.follow(path)),
    async parse(path, format) {
      if (!followed.has(path) && !(isReadable(path) && source.has(path)))
        throw new Error(`${path} was not declared`);
      const parsed = sanitizeValue(await source.parse(path, format));
      if (!parsed.ok)
        throw new Error(`${format.id} made a key of the file's text: ${parsed.problem.pointer}`);
      if (parsed.value.ok) formatsRead.add(format.id);
      return JSON.parse(JSON.stringify(parsed.value));
    },
  };
}

const words = (...parts) => parts.filter(Boolean).join(' ');
const place = ({ file, line }) => (line === undefined ? file : `${file}:${line}`);
const withoutEmpty = (object) =>
  Object.fromEntries(
    Object.entries(object).filter(([, value]) => value != null && Object.keys(value).length > 0),
  );

function describeProject({
  path,
  file,
  ecosystem,
  name,
  version,
  packageManager,
  workspace,
  dependsOn,
  ...project
}) {
  return withoutEmpty({
    path,
    file,
    ecosystem,
    name,
    version,
    packageManager,
    workspace,
    dependsOn,
    commands: withoutEmpty(project.commands),
    conventionalCommands: withoutEmpty(project.conventionalCommands ?? {}),
    scripts: project.scripts.map((script) => `${script.name}: ${script.command}`),
    runtimes: project.runtimes.map((pin) =>
      words(pin.name, pin.version, pin.isMinimum && 'or newer', place(pin)),
    ),
    markers: project.markers?.map((marker) => words(marker.name, marker.kind, place(marker))),
  });
}

function describePackage(row) {
  return words(
    `${row.name}@${row.version ?? '?'}`,
    row.scope,
    { true: 'direct', false: 'transitive' }[row.direct],
    row.role !== 'main' && row.role,
    row.native && 'native',
    row.license,
    place(row),
    ...row.declared_by.map(
      (one) => `[${words(one.project, one.alias && `as ${one.alias}`, one.range, place(one))}]`,
    ),
    row.depends_on.length > 0 &&
      `-> ${row.depends_on.map((purl) => decodeURIComponent(purl.replace(/^pkg:\w+\//, ''))).join(' ')}`,
  );
}

/** All that is found in these files, in a form short enough to read and check. */
export async function describeRepository(files: Record<string, string | Uint8Array>) {
  const { projects } = await findProjects(strictly(files, MANIFEST_FILES));
  const { packages, lockfiles, warnings } = await findPackages(
    strictly(files, [...MANIFEST_FILES, ...LOCK_FILES]),
  );
  return {
    projects: projects.map(describeProject),
    packages: packages.map(describePackage),
    lockfiles: lockfiles.map((lock) =>
      words(
        lock.file,
        lock.format,
        `(${lock.packages})`,
        { true: 'in sync', false: 'out of sync' }[lock.in_sync],
      ),
    ),
    warnings: warnings.map((warning) => words(warning.code, place(warning))).sort(),
  };
}
