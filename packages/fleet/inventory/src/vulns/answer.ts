// What `codegenie-fleet vulns --json` prints.
import type { Described } from '@codegenie/advisories';
import type { Finding } from '@codegenie/answers/vulns';
import type { Gap } from '@codegenie/probes/facts';
import type { Problem } from '../problems';

export type Verdict = 'yes' | 'no' | 'not_known';

export interface FleetFinding extends Finding {
  readonly repository: string;
}

export interface VulnsOptions {
  /** Only the flaw that has this id or alias. */
  readonly id?: string;
  /** Examples, fixtures and vendored code too. */
  readonly all?: boolean;
  /** An ignored finding is listed among the others too, with its `exception`. */
  readonly showIgnored?: boolean;
  /** The folder of the advisories, for remedies, if it is not the default. */
  readonly folder?: string;
  readonly now?: Date;
}

export interface FleetVulns {
  readonly verdict: Verdict;
  /** Worst first. */
  readonly findings: readonly FleetFinding[];
  readonly possible: readonly FleetFinding[];
  readonly ignored: readonly FleetFinding[];
  /** How many findings in examples, fixtures and vendored code were left out. */
  readonly in_other_roles: number;
  /** The flaw that was asked about, or null if no advisory has that id. */
  readonly advisory?: Described | null;
  readonly repositories: readonly {
    readonly name: string;
    readonly verdict: Verdict;
    readonly commit: string | null;
    readonly gathered_at: string | null;
  }[];
  /** One whose `repository` is null is about them all. */
  readonly gaps: readonly (Gap & { readonly repository: string | null })[];
  readonly problems: readonly Problem[];
  readonly warnings: readonly string[];
}
