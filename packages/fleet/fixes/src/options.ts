import type { Environment } from '@codegenie/exec-allowlist';
import type { Recipe } from './recipe';
import type { Finding, FlawsOf } from './report';

export type Goal =
  | {
      readonly kind: 'advisories';
      readonly findings: readonly Finding[];
      readonly flawsOf: FlawsOf;
    }
  | {
      readonly kind: 'upgrade';
      readonly name: string;
      readonly version: string;
      /** With this, a version that brings a new flaw is refused. */
      readonly flawsOf?: FlawsOf | undefined;
    };

export interface FixOptions {
  /** The user's environment, for PATH, HOME and their registry settings. */
  readonly env: Environment;
  readonly allowMajor?: boolean;
  readonly allowOverrides?: boolean;
  /** A command that runs the tests, before the change and after it. */
  readonly verify?: readonly string[] | undefined;
  /** Where the repository's code runs. The default is `fs-only`. Only tests lose the network to `fs+no-net`. */
  readonly sandbox?: 'none' | 'fs-only' | 'fs+no-net' | undefined;
  /** The programs that may run. By default, `FIX_PROGRAMS`. */
  readonly allowlist?: Readonly<Record<string, string>>;
  /** In place of the built-in recipes. */
  readonly recipes?: readonly Recipe[];
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((message: string) => void) | undefined;
}
