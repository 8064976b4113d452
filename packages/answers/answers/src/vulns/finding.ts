// A finding as `--json` prints it, and the order that findings come in.
import { SEVERITIES, type AdvisoryStore, type Flaw, type Match } from '@codegenie/advisories';
import { sortedBy } from '@codegenie/probes/facts';
import type { Chain } from '../why/chains';
import type { Exception } from './exceptions';
import type { Matched } from './judge';
import type { Subject } from './subject';

/** Nearest to running first. What is not known comes before what is known not to ship. */
export const REACHES = ['called', 'imported', 'indirect', 'unknown', 'dev'] as const;

export type Reach = (typeof REACHES)[number];

export interface Reached {
  readonly reach: Reach;
  /** The call or the import, and what it names. For `indirect`, the import of a package that needs this one. */
  readonly evidence?: { readonly name: string; readonly file: string; readonly line: number };
  /** The shortest way from one of our projects, and where that declares the first package. */
  readonly chain?: Chain;
}

export interface Finding
  extends Flaw, Reached, Pick<Subject, 'role' | 'scope' | 'direct' | 'file' | 'line'> {
  readonly package: Pick<Subject, 'ecosystem' | 'name' | 'version' | 'range'>;
  readonly match: Match;
  readonly fixed_in: string | null;
  /** The lowest version that clears every flaw of this one that has a fix, and has none such itself. */
  readonly upgrade_to: string | null;
  readonly exception?: Pick<Exception, 'reason' | 'expires' | 'justification' | 'file' | 'line'>;
}

/** Each step goes to a later version, so it ends. */
function upgradeFor(subject: Subject, store: AdvisoryStore): string | null {
  const nextAfter = (version: string | null): string | undefined =>
    store.flawsOf({ ...subject, version }).find((hit) => hit.fixed_in !== null)?.fixed_in ??
    undefined;
  let target = nextAfter(subject.version);
  for (let next = target; next !== undefined; next = nextAfter(next)) target = next;
  return target ?? null;
}

export function findingOf(
  { subject, hit, exception }: Matched,
  store: AdvisoryStore,
  { reach, evidence, chain }: Reached,
): Finding {
  const { ecosystem, name, version, range, role, scope, direct, file, line } = subject;
  return {
    id: hit.id,
    aliases: hit.aliases,
    package: { ecosystem, name, version, ...(version === null && { range }) },
    file,
    line,
    severity: hit.severity,
    fixed_in: hit.fixed_in,
    reach,
    kind: hit.kind,
    match: hit.match,
    summary: hit.summary,
    url: hit.url,
    score: hit.score,
    known_exploited: hit.known_exploited,
    epss: hit.epss,
    upgrade_to: hit.fixed_in === null ? null : upgradeFor(subject, store),
    role,
    scope,
    direct,
    ...(evidence && { evidence }),
    ...(chain && { chain }),
    ...(exception && {
      exception: {
        reason: exception.reason,
        expires: exception.expires,
        justification: exception.justification,
        file: exception.file,
        line: exception.line,
      },
    }),
  };
}

/** Malware runs when it is installed, and an exploited flaw is urgent wherever it is. */
export function isUrgent({ kind, known_exploited: isExploited }: Flaw): boolean {
  return kind === 'malware' || isExploited === true;
}

/** A notice from RustSec that nobody has rated is advice, not a flaw of unknown severity. */
export function isAdvice({ kind, severity }: Pick<Flaw, 'kind' | 'severity'>): boolean {
  return severity === 'unknown' && kind !== 'vulnerability';
}

/** What to sort by, to have the worst first. An unrated flaw in a function that is called ranks just below high. */
export function urgencyOf(finding: Finding): number[] {
  const { reach } = finding;
  const isUnratedCall = finding.severity === 'unknown' && reach === 'called';
  return [
    Number(finding.kind !== 'malware'),
    Number(!isUrgent(finding)),
    Number(reach === 'dev'),
    Number(isAdvice(finding)),
    isUnratedCall ? SEVERITIES.indexOf('high') + 0.5 : SEVERITIES.indexOf(finding.severity),
    REACHES.indexOf(reach),
  ];
}

export function worstFirst<Row extends Finding>(findings: readonly Row[]): Row[] {
  return sortedBy(findings, (one) => [
    ...urgencyOf(one),
    -(one.score ?? 0),
    -(one.epss ?? 0),
    one.package.name,
    one.id,
    one.package.version,
    one.file,
  ]);
}

export const THRESHOLDS = ['low', 'medium', 'moderate', 'high', 'critical'] as const;

/** A flaw that nobody has rated may be of any severity, so it meets every threshold. */
export function meets(flaw: Flaw, threshold: (typeof THRESHOLDS)[number]): boolean {
  if (flaw.severity === 'unknown') return !isAdvice(flaw);
  const least = threshold === 'moderate' ? 'medium' : threshold;
  return SEVERITIES.indexOf(flaw.severity) <= SEVERITIES.indexOf(least);
}
