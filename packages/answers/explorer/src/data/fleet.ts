import type { Scheme } from '@codegenie/versions';
import type { Doubt, Versioned, Vulnerabilities } from './common';

export interface Version extends Versioned {
  /** As it is written. Null if none is given. */
  readonly text: string | null;
  /** No version is locked, and this is what is asked for. */
  readonly isRange?: true;
  /** Of a runtime: the release that it belongs to. */
  readonly release?: string;
  readonly repositories: number;
  /** From `encodeUse`, joined. Absent past the page's limit. */
  readonly uses?: string;
}

/** One package, runtime, image or action across the fleet. */
export interface Item {
  readonly kind: 'package' | 'runtime' | 'image' | 'action';
  readonly name: string;
  readonly ecosystem?: string;
  readonly scheme: Scheme;
  readonly repositories: number;
  readonly isDirect?: true;
  /** Only examples, fixtures or vendored code have it. */
  readonly isAside?: true;
  /** The oldest first. */
  readonly versions: readonly Version[];
}

export interface Member {
  readonly name: string;
  readonly commit: string | null;
  /** Null if it has no facts. */
  readonly gatheredAt: string | null;
  /** The largest first. */
  readonly languages: readonly (readonly [name: string, bytes: number])[];
}

export interface FleetData {
  readonly page: 'fleet';
  readonly repositories: readonly Member[];
  readonly files: readonly string[];
  readonly items: readonly Item[];
  /** How many places the page may hold, if there were more. */
  readonly limit?: number;
  /** Why facts are missing, by repository or by line of the list. */
  readonly problems: readonly { readonly target: string; readonly reason: string }[];
  readonly doubts: readonly Doubt[];
  readonly vulnerabilities: Vulnerabilities;
}
