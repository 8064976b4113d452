import type { ProbeConfig } from '@codegenie/probe-contract';

/** An entry of `ignore_vulnerabilities`, and where it is written. */
export interface IgnoredVulnerability {
  readonly id: string;
  readonly reason: string;
  /** The first day on which it no longer holds. */
  readonly expires?: string;
  readonly package?: string;
  readonly justification?: string;
  readonly file: string;
  readonly line: number;
}

/** Named as in `config.yaml`. */
export interface Settings {
  readonly max_concurrent_probes: number;
  /** How long after its last use `cache gc` keeps an entry. */
  readonly cache_ttl_hours: number;
  readonly enable_audit: boolean;
  readonly retain_runs: number;
  readonly exclude: readonly string[];
  readonly roles: ProbeConfig['roles'];
  readonly file_mode: number;
  /** A folder: absolute, from `~/`, or relative to `~/.codegenie/`. */
  readonly plugins: string | null;
  readonly ignore_vulnerabilities?: readonly IgnoredVulnerability[];
  /** Registries that serve the public packages, by URL or by host. */
  readonly registry_mirrors?: readonly string[];
}

export const DEFAULTS: Settings = {
  max_concurrent_probes: 8,
  cache_ttl_hours: 24,
  enable_audit: true,
  retain_runs: 200,
  exclude: [],
  roles: {},
  file_mode: 0o600,
  plugins: null,
};

/** The scanned repository is not trusted with these. */
export const USER_ONLY: readonly string[] = ['file_mode', 'plugins'];
