import type { Result } from '@codegenie/errors';
import type { Environment, Programs } from '@codegenie/exec-allowlist';
import type { Health } from './health';
import type { Account } from './registry';

export const TIMEOUT_MS = 20_000;

/** What it takes to ask a vendor's CLI. */
export interface Access {
  /** Must allow `codex` and `claude`. */
  readonly programs: Programs;
  readonly env: Environment;
  readonly signal?: AbortSignal;
  /** For each answer; 20 s by default. */
  readonly timeoutMs?: number;
}

/** `id` names the workspace or organisation, so colleagues share it. */
export type Identity = Pick<Account, 'email' | 'plan' | 'id'>;

export interface Reading {
  /** Undefined if nobody is signed in. */
  readonly identity: Identity | undefined;
  readonly health: Result<Health, string>;
}

/** All that differs between the tools when one is asked about a home, or signs in to it. */
export interface Vendor {
  readonly needsTerminal: boolean;
  /** Entries that hold the login. They stay in the home where the CLI wrote them. */
  readonly loginFiles: readonly string[];
  /** Entries that say who is signed in, among other things. */
  readonly profileFiles: readonly string[];
  /** Entries that decide how a login is made and where it is kept. */
  readonly settingsFiles: readonly string[];
  read(home: string, access: Access): Promise<Reading>;
  /** Undefined if it is signed out, or the CLI does not say. */
  readUsage(home: string, access: Access): Promise<Health | undefined>;
  logIn(home: string, access: Access, onPrompt: (url: string, code: string) => void): Promise<void>;
  logOut(home: string, access: Access): Promise<void>;
}

export const SIGNED_OUT: Reading = {
  identity: undefined,
  health: { ok: true, value: { status: 'signed_out', windows: [] } },
};

/** Undefined if the two have nothing to compare. One person in two workspaces is two accounts. */
export function isSameIdentity(a: Identity, b: Identity): boolean | undefined {
  const known = (['email', 'id'] as const).filter((key) => a[key] && b[key]);
  if (known.length === 0) return undefined;
  return known.every((key) => a[key]?.toLowerCase() === b[key]?.toLowerCase());
}
