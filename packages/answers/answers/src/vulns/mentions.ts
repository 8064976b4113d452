// The findings that `why` and `diff` mention when there is a store. They have no reach, which costs more.
import type { AdvisoryStore } from '@codegenie/advisories';
import type { Gap, Knowledge } from '@codegenie/answer-kit';
import type { Collected } from '@codegenie/gather';
import { coverageOf } from './coverage';
import { findingOf, worstFirst, type Finding } from './finding';
import { judge, type Matched } from './judge';
import { policyOf } from './policy';
import { broughtIn, takenAway } from './since';
import type { Subject } from './subject';
import { packageSubjects, subjectsOf } from './subjects';

export type Mention = Pick<
  Finding,
  | 'id'
  | 'aliases'
  | 'package'
  | 'severity'
  | 'kind'
  | 'known_exploited'
  | 'match'
  | 'fixed_in'
  | 'file'
  | 'line'
>;

type Known = Knowledge & Pick<Collected, 'root' | 'settings'>;

function mentionsOf(matched: readonly Matched[], store: AdvisoryStore): Mention[] {
  const kept = matched.filter(({ exception }) => !exception);
  const findings = worstFirst(kept.map((one) => findingOf(one, store, { reach: 'unknown' })));
  return findings.map((one) => ({
    id: one.id,
    aliases: one.aliases,
    package: one.package,
    severity: one.severity,
    kind: one.kind,
    known_exploited: one.known_exploited,
    match: one.match,
    fixed_in: one.fixed_in,
    file: one.file,
    line: one.line,
  }));
}

/** Undefined where there are none, but that is no proof: the store cannot answer for these packages. */
export async function flawsOfPackages(
  known: Known,
  store: AdvisoryStore,
  packages: readonly Pick<Subject, 'name' | 'version' | 'file'>[],
): Promise<Mention[] | undefined> {
  const keyOf = ({ name, version, file }: (typeof packages)[number]): string =>
    JSON.stringify([name, version, file]);
  const wanted = new Set(packages.map(keyOf));
  const isReplaced = ({ origin }: Subject): boolean =>
    packages.some(({ name }) => origin?.kind === 'private' && origin.url === name);
  const policy = await policyOf(known);
  const subjects = packageSubjects(known, policy).filter(
    (one) => wanted.has(keyOf(one)) || isReplaced(one),
  );
  const { matched, gaps } = await judge(subjects, store, { ...policy, now: new Date() });
  const isChecked =
    gaps.length === 0 &&
    subjects.length > 0 &&
    subjects.every((one) => store.coverageOf(one.ecosystem));
  return isChecked || matched.length > 0 ? mentionsOf(matched, store) : undefined;
}

export async function flawsBetween(
  before: Known,
  after: Known,
  store: AdvisoryStore,
  { all = false, folder }: { readonly all?: boolean; readonly folder?: string },
): Promise<{ added: Mention[]; removed: Mention[]; gaps: readonly Gap[] }> {
  const isWanted = ({ role }: Subject): boolean => all || role === 'main';
  const policy = await policyOf(after);
  const options = { ...policy, now: new Date(), folder };
  const was = subjectsOf(before, policy).filter(isWanted);
  const is = subjectsOf(after, policy).filter(isWanted);
  const { matched: old } = await judge(was, store, options);
  const { matched: fresh } = await judge(is, store, options);
  const keyOf = ({ ecosystem, name, version, range }: Subject): string =>
    JSON.stringify([ecosystem, name, version, range]);
  const had = new Set(was.map(keyOf));
  const arrived = is.filter((one) => !had.has(keyOf(one)));
  return {
    added: mentionsOf(broughtIn(old, fresh), store),
    removed: mentionsOf(takenAway(old, fresh), store),
    gaps: coverageOf(arrived, store, options).gaps,
  };
}
