import { factsOf, type Knowledge, type Package } from '@codegenie/answer-kit';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { posix } from 'node:path';
import { actionSubjects } from './actions';
import { goSubjects } from './go-itself';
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

export function packageSubjects(knowledge: Knowledge, policy: Policy): Subject[] {
  const { packages } = factsOf(knowledge, 'dependencies');
  const isOwn = ownFinder(knowledge);
  const isSuperseded = supersededFinder(packages);
  const originOf = originFinder(packages, policy);
  return packages.flatMap((row): Subject[] => {
    const { ecosystem, name, version, role, scope, direct, file, line } = row;
    if (isOwn(row) || isSuperseded(row)) return [];
    const origin = originOf(row);
    const subject = { ecosystem, name, version, role, scope, direct, file, line, origin };
    if (version !== null && !PLACEHOLDER.test(version)) return [subject];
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
