import type { CheckName } from './names';

export interface Verdict {
  /** A skip drops one target, and a failure ends the run. */
  readonly kind: 'pass' | 'skip' | 'fail';
  readonly reason: string;
}

export interface Check<Subject> {
  readonly name: CheckName;
  /** It runs only where `extra_checks` names it. */
  readonly isExtra?: boolean;
  judge(subject: Subject): Verdict | Promise<Verdict>;
}

/** One line of `invariants.log`. */
export interface CheckRecord {
  readonly check: CheckName;
  readonly target: string;
  readonly verdict: Verdict['kind'] | 'suppressed';
  readonly reason: string;
}

export interface CheckSettings {
  /** From `--skip-check`. */
  readonly flagged: readonly CheckName[];
  readonly skip_checks: readonly CheckName[];
  readonly extra_checks: readonly CheckName[];
}

export const pass = (reason: string): Verdict => ({ kind: 'pass', reason });
export const skip = (reason: string): Verdict => ({ kind: 'skip', reason });
export const fail = (reason: string): Verdict => ({ kind: 'fail', reason });

export function asExtra<Subject>(check: Check<Subject>): Check<Subject> {
  return { ...check, isExtra: true };
}

/** A flag beats the config. Within the config, asking for a check beats suppressing it. */
function suppressorOf(name: CheckName, settings: CheckSettings): string | undefined {
  if (settings.flagged.includes(name)) return '--skip-check';
  const isSkipped = settings.skip_checks.includes(name) && !settings.extra_checks.includes(name);
  return isSkipped ? 'skip_checks' : undefined;
}

/** Runs the checks in order, up to the first that does not pass. */
export async function applyChecks<Subject>(
  checks: readonly Check<Subject>[],
  subject: Subject,
  target: string,
  settings: CheckSettings,
): Promise<CheckRecord[]> {
  const records: CheckRecord[] = [];
  for (const one of checks) {
    const check = one.name;
    if (one.isExtra && !settings.extra_checks.includes(check)) continue;
    const suppressor = suppressorOf(check, settings);
    if (suppressor !== undefined) {
      records.push({ check, target, verdict: 'suppressed', reason: `suppressed by ${suppressor}` });
      continue;
    }
    const { kind, reason } = await one.judge(subject);
    records.push({ check, target, verdict: kind, reason });
    if (kind !== 'pass') break;
  }
  return records;
}

/** The check that stopped its target, if one did. */
export function obstacleIn(records: readonly CheckRecord[]): CheckRecord | undefined {
  return records.find(({ verdict }) => verdict === 'skip' || verdict === 'fail');
}
