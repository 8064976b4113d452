import type { ProbeConfig } from '@codegenie/probe-contract';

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
