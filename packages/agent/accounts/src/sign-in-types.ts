import type { ErrorCode } from '@codegenie/errors';
import type { Account } from './registry';
import type { Access } from './vendor';

export type SignInOutcome =
  | { readonly kind: 'success'; readonly account: Account }
  /** The login belongs to `existing`, and has been rolled back. */
  | { readonly kind: 'collision'; readonly existing: Account }
  | {
      readonly kind: 'failure';
      readonly code: ErrorCode;
      readonly message: string;
      readonly hint: string;
    };

export type SignInEvent =
  { readonly kind: 'prompt'; readonly url: string; readonly code: string } | SignInOutcome;

export interface SignInOptions extends Access {
  readonly mode: 'add' | 'repair';
  /** Gets at most one prompt, and then the outcome. */
  readonly onEvent: (event: SignInEvent) => void;
  /** Claude Code's login takes over this process's terminal, and fails unless this says that it may. */
  readonly hasTerminal?: boolean;
  readonly alias?: string;
  /** Share Codex state from the start. */
  readonly share?: boolean;
  /** False registers the account as signed out. */
  readonly login?: boolean;
}
