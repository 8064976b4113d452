import type { Described } from '@codegenie/advisories';
import type { Gap } from '@codegenie/answer-kit';
import type { Checked } from './coverage';
import { meets, type Finding, type THRESHOLDS } from './finding';

export interface VulnsAnswer {
  /** Whether anything is affected. An ignored finding counts only where an id was asked about. */
  readonly verdict: 'yes' | 'no' | 'not_known';
  /** Worst first. One for each flaw, package version and file. */
  readonly findings: readonly Finding[];
  /** No version is locked, or an advisory cannot be read: `match` says which. */
  readonly possible: readonly Finding[];
  readonly ignored: readonly Finding[];
  /** How many findings there are in examples, fixtures and vendored code, which were left out. */
  readonly in_other_roles: number;
  /** The flaw that was asked about, or null if no advisory here has that id. */
  readonly advisory?: Described | null;
  /** The commit that `--since` compared with. */
  readonly since?: string;
  readonly checked: readonly Checked[];
  readonly project: { readonly name: string | null; readonly folder: string };
  readonly warnings: readonly string[];
  readonly gaps: readonly Gap[];
}

/** No lock says which version it is, but every one that it can be is affected. */
export function inevitableIn({ possible }: Pick<VulnsAnswer, 'possible'>): Finding[] {
  return possible.filter(({ match }) => match === 'whole_range');
}

/** Why the answer fails a threshold, if it does. Missing advisories must not pass for a clean result. */
export function failureOf(
  answer: Pick<VulnsAnswer, 'findings' | 'possible' | 'gaps'>,
  threshold: (typeof THRESHOLDS)[number],
): string | undefined {
  const failing = [...answer.findings, ...inevitableIn(answer)].filter((one) =>
    meets(one, threshold),
  );
  const unrated = failing.filter(({ severity }) => severity === 'unknown').length;
  const reasons = [
    failing.length > unrated ? `${failing.length - unrated} at or above ${threshold}` : [],
    unrated > 0 ? `${unrated} of unknown severity` : [],
    answer.gaps.some(({ kind }) => kind === 'no_advisories') ? 'advisories are missing' : [],
  ].flat();
  return reasons.length > 0 ? reasons.join('; ') : undefined;
}
