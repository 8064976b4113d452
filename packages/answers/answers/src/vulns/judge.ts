// Matches subjects with advisories, and sorts what it finds into certain, possible and excepted.
import { ACTIONS, type AdvisoryStore, type Hit, type Match } from '@codegenie/advisories';
import type { Gap } from '@codegenie/answer-kit';
import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { exceptionFinder, hasExpired, type Exception } from './exceptions';
import type { Subject } from './subject';

export interface Matched<Kind extends Subject = Subject> {
  readonly subject: Kind;
  readonly hit: Hit;
  /** An action's moving tag is certain too, if every release that it can point to is affected. */
  readonly isCertain: boolean;
  /** One that is in force. */
  readonly exception?: Exception;
}

export interface Judged<Kind extends Subject = Subject> {
  /** One for each flaw, package version and file. */
  readonly matched: readonly Matched<Kind>[];
  /** Packages from elsewhere that would have matched, and those with advisories but no known version. */
  readonly gaps: readonly Gap[];
  /** Exceptions that would have held, had they not expired. */
  readonly warnings: readonly string[];
}

export interface JudgeOptions {
  readonly exceptions?: readonly Exception[];
  readonly now: Date;
  /** Only the flaws that this passes. A package of unknown version is then a possible match, and no gap. */
  readonly isWanted?: (hit: Hit) => boolean;
}

const SUREST_FIRST: readonly Match[] = [
  'affected',
  'whole_range',
  'part_of_range',
  'unclear_advisory',
  'unknown_version',
];

/** A name that was only ever malware is most often a squatter on the name of a private package. */
function mayBeNamesake({ origin }: Subject, { kind, isForAnyVersion }: Hit): boolean {
  return origin?.kind === 'private' || (!!origin && kind === 'malware' && isForAnyVersion);
}

const NAMESAKE = {
  kind: 'other_source',
  message:
    'whether a package from a private registry, git or an archive has the flaws of its public namesake',
  remedy:
    'compare the two, or list a registry that serves the public packages under registry_mirrors in .codegenie/config.yaml',
  hides: ['versions'],
} as const;

const UNVERSIONED = {
  kind: 'outside_version',
  message: 'the version of a package or an action that has advisories',
  remedy: "lock it, or note an action's release in a comment beside its commit",
  hides: ['versions'],
} as const;

/** One for each package and file. */
export function gapsOfSubjects(
  subjects: readonly Subject[],
  doubt: Pick<Gap, 'kind' | 'message' | 'remedy' | 'hides'>,
): Gap[] {
  const alike = groupedBy(subjects, ({ file, name }) => `${file}\0${name}`);
  return Array.from(alike.values(), ([{ ecosystem, name, role, file, line }]) => ({
    ...doubt,
    ecosystems: [ecosystem],
    packages: [name],
    role,
    file,
    line,
  }));
}

export async function judge<Kind extends Subject>(
  subjects: readonly Kind[],
  store: AdvisoryStore,
  { exceptions = [], now, isWanted }: JudgeOptions,
): Promise<Judged<Kind>> {
  const exceptionsFor = await exceptionFinder(exceptions);
  const namesakes: Subject[] = [];
  const unversioned: Subject[] = [];
  const expired: Exception[] = [];
  const matched: Matched<Kind>[] = [];
  for (const subject of subjects) {
    for (const hit of store.flawsOf(subject)) {
      if (isWanted && !isWanted(hit)) continue;
      const about = exceptionsFor(subject, hit);
      const exception = about.find((one) => !hasExpired(one, now));
      // To list every flaw that such a package ever had would be a false alarm.
      const isUnversioned = hit.match === 'unknown_version' && !isWanted;
      const doubtful = mayBeNamesake(subject, hit) ? namesakes : isUnversioned && unversioned;
      if (doubtful) {
        if (!exception) doubtful.push(subject);
        continue;
      }
      if (!exception) expired.push(...about);
      const isMovingTag = subject.ecosystem === ACTIONS && hit.match === 'whole_range';
      matched.push({ subject, hit, isCertain: hit.match === 'affected' || isMovingTag, exception });
    }
  }
  const alike = groupedBy(matched, ({ subject: { ecosystem, name, version, file }, hit }) =>
    JSON.stringify([hit.id, ecosystem, name, version, file]),
  );
  return {
    matched: [...alike.values()].flatMap((same) =>
      sortedBy(same, ({ hit }) => [SUREST_FIRST.indexOf(hit.match)]).slice(0, 1),
    ),
    gaps: [...gapsOfSubjects(namesakes, NAMESAKE), ...gapsOfSubjects(unversioned, UNVERSIONED)],
    warnings: sortedOnce(
      expired.map(
        ({ file, line, expires = '' }) =>
          `the exception at ${file}:${line} expired on ${expires.slice(0, 10)}`,
      ),
    ),
  };
}
