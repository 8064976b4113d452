import { factsOf, gapsFor, type Knowledge, type Package } from '@codegenie/answer-kit';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { posix } from 'node:path';
import { actionSubjects } from './actions';
import { goSubjects } from './go-itself';
import { withNeeded } from './needed';
import { originFinder } from './origins';
import type { Policy } from './policy';
import type { Subject } from './subject';

/** What a build fills in later: Maven's `@version@` and `${version}`, or MSBuild's `$(Version)`. */
const PLACEHOLDER = /@[\w.-]+@|\$[{(]|\{\{/;

/** Where no lock says otherwise, a dependency on the name of one of our projects means that project. */
function ownFinder(knowledge: Knowledge): (row: Package) => boolean {
  const keyOf = (ecosystem: string, name: string): string =>
    `${ecosystem}\0${ecosystemOf(ecosystem).canonicalName(name)}`;
  const own = new Set(
    factsOf(knowledge, 'build_system').projects.flatMap(({ ecosystem, name, role }) =>
      name === null || role !== 'main' ? [] : keyOf(ecosystem, name),
    ),
  );
  return ({ ecosystem, name, version }) => version === null && own.has(keyOf(ecosystem, name));
}

/** A `requirements.in` only asks. The file that was compiled from it says what is installed. */
function supersededFinder(packages: readonly Package[]): (row: Package) => boolean {
  const keyOf = ({ purl }: Package, file: string): string => `${file}\0${purl.split('@')[0] ?? ''}`;
  const compiled = new Set(
    packages.filter(({ file }) => file.endsWith('.txt')).map((row) => keyOf(row, row.file)),
  );
  return (row) =>
    row.file.endsWith('.in') && compiled.has(keyOf(row, row.file.replace(/in$/, 'txt')));
}

/** Null where it is set elsewhere. Only in Maven does no range mean that, and not "any version". */
function rangesOf({ ecosystem, version, declared_by: declarations }: Package): (string | null)[] {
  const ranges = declarations.map(({ range }) => {
    if (range === null) return ecosystem === 'maven' ? null : '*';
    return PLACEHOLDER.test(range) ? null : range;
  });
  return version === null && ranges.length > 0 ? [...new Set(ranges)] : [null];
}

/** The packages of projects that seem to ship, though their folders set them aside. */
function ofShippingProjects(knowledge: Knowledge, packages: readonly Package[]): Set<Package> {
  const gaps = gapsFor(knowledge, { topics: ['packages'] });
  const manifests = new Set(gaps.flatMap(({ kind, file }) => (kind === 'set_aside' ? file : [])));
  if (manifests.size === 0) return new Set();
  const folders = new Set(Array.from(manifests, (file) => posix.dirname(file)));
  const own = packages.filter(
    ({ file, declared_by: declarations }) =>
      folders.has(posix.dirname(file)) || declarations.some((one) => manifests.has(one.file)),
  );
  const starts = own.map((row) => [row, true] as const);
  return new Set(withNeeded(starts, packages).keys());
}

/** A Go module that `replace` swaps for a fork may have the flaws of the version that was required. */
function originalsOf({ ecosystem, name, declared_by: all }: Package, fork: Subject): Subject[] {
  const origin = { kind: 'private', url: name } as const;
  return all.flatMap(({ alias, range }) =>
    ecosystem === 'golang' && alias !== null
      ? { ...fork, name: alias, version: range, origin }
      : [],
  );
}

export function packageSubjects(knowledge: Knowledge, policy: Policy): Subject[] {
  const { packages } = factsOf(knowledge, 'dependencies');
  const isOwn = ownFinder(knowledge);
  const isSuperseded = supersededFinder(packages);
  const originOf = originFinder(packages, policy);
  const shipping = ofShippingProjects(knowledge, packages);
  return packages.flatMap((row): Subject[] => {
    const { ecosystem, name, version, scope, direct, file, line } = row;
    const role = shipping.has(row) ? 'main' : row.role;
    if (isOwn(row) || isSuperseded(row)) return [];
    const origin = originOf(row);
    const subject = { ecosystem, name, version, role, scope, direct, file, line, origin };
    if (version !== null && !PLACEHOLDER.test(version))
      return [subject, ...originalsOf(row, subject)];
    return rangesOf(row).map((range) => ({ ...subject, version: null, range }));
  });
}

/** Every package, Go's own version and each GitHub Action, in every role. */
export function subjectsOf(knowledge: Knowledge, policy: Policy): Subject[] {
  const goVersionIn = (file: string): string | undefined => policy.goVersions[posix.dirname(file)];
  return [
    ...packageSubjects(knowledge, policy),
    ...goSubjects(knowledge, goVersionIn),
    ...actionSubjects(knowledge),
  ];
}
