// Findings as people act on them: one row for each upgrade.
import { cite } from '@codegenie/answer-kit';
import { groupedBy, sortedBy } from '@codegenie/probes/facts';
import { isAdvice, REACHES, urgencyOf, type Finding } from './finding';

/** Its findings are worst first. */
export type Upgrade = readonly [Finding, ...Finding[]];

type Quote = (text: string) => string;

const SHOWN = 3;

export function flawCount(findings: readonly Finding[]): number {
  return new Set(findings.map(({ id }) => id)).size;
}

/** Of two that are as bad and as near, the one that fixes more comes first. */
export function upgradesFor(findings: readonly Finding[]): Upgrade[] {
  const groups = groupedBy(findings, ({ package: { ecosystem, name }, kind, upgrade_to: target }) =>
    JSON.stringify([ecosystem, name, target, kind === 'malware']),
  );
  return sortedBy(groups.values(), (upgrade) => [...urgencyOf(upgrade[0]), -flawCount(upgrade)]);
}

export function nearestIn(upgrade: Upgrade): Finding {
  return upgrade.reduce((a, b) => (REACHES.indexOf(b.reach) < REACHES.indexOf(a.reach) ? b : a));
}

export function listed(
  values: readonly string[],
  quote: Quote = String,
  most: number = SHOWN,
): string {
  const distinct = [...new Set(values)];
  const shown = distinct.slice(0, most);
  const rest = distinct.length - shown.length;
  return shown.map((one) => quote(one)).join(', ') + (rest > 0 ? ` +${rest}` : '');
}

export function gravityOf(finding: Pick<Finding, 'kind' | 'severity' | 'known_exploited'>): string {
  if (finding.kind === 'malware' || isAdvice(finding)) return finding.kind;
  return finding.known_exploited ? `${finding.severity}, exploited` : finding.severity;
}

export function heldBy({ package: { version, range } }: Pick<Finding, 'package'>): string {
  return version ?? range ?? '(version not known)';
}

export function actionOf(upgrade: Upgrade, quote: Quote = String): string {
  const [{ package: subject, kind, upgrade_to: target }] = upgrade;
  const held = `${quote(subject.name)} ${listed(upgrade.map(heldBy), quote)}`;
  if (kind === 'malware') return `${held}: remove it`;
  return target === null ? `${held}: no fix` : `${held} → ${quote(target)}`;
}

export function idsOf(upgrade: Upgrade, quote: Quote = String, most?: number): string {
  return listed(
    upgrade.map(({ id }) => id),
    quote,
    most,
  );
}

/** The one place that best shows how it gets here. */
export function placeOf(finding: Finding, quote: Quote = String): string {
  const { reach, evidence, chain } = finding;
  if (evidence && reach !== 'indirect') return `${reach} at ${quote(cite(evidence))}`;
  if (evidence) return `indirect via ${quote(evidence.name)}`;
  const [first, second] = chain?.packages ?? [];
  const via = second && first ? ` via ${quote(first.replace(/(?<=.)@[^@]*$/, ''))}` : '';
  return `${reach === 'unknown' ? 'reach unknown' : reach}${via}, ${quote(cite(chain ?? finding))}`;
}
