// What every JavaScript lock comes down to. Folders are relative to the lock, and its own is `.`.
import type { LockedPackage, Scope } from '../model';
import type { Dependency } from './package-json';

export type Identity = Omit<LockedPackage, 'dependsOn' | 'optionallyDependsOn'> & {
  /** Only for what is no third-party package: a member, or a folder that is linked or copied. */
  readonly folder?: string;
};

/**
 * Build one with the identity spread last. Node 20 gives each `{ ...identity, more }` a hidden class
 * of its own, which slows everything that reads a large lock's entries.
 */
export type Entry = Identity & LockedPackage;

export interface Resolution {
  readonly index: number;
  /** What it was locked for, where the tool's frozen install insists on the same. */
  readonly specifier?: string;
}

/** Something that the lock says a folder asks for. Without a folder it is the tool's own. */
export type Request = { readonly folder?: string; readonly index: number; readonly scope: Scope };

/** One package's dependency on another, under the name that it is installed by. */
export type Edge = { readonly key: string; readonly range?: string; readonly index: number };

export interface LockGraph {
  readonly entries: readonly Entry[];
  readonly requests?: readonly Request[];
  /** pnpm's record of the overrides that it was made with, by selector. */
  readonly overrides?: ReadonlyMap<string, string> | undefined;
  /** Where there is no such record: an entry's dependencies that its tool lets an override replace. */
  readonly overridable?: {
    readonly tool: 'npm' | 'yarn' | 'berry';
    edgesOf(index: number): readonly Edge[];
  };
  /** Whether it records a project in this folder. */
  knows(folder: string): boolean;
  resolve(folder: string, dependency: Dependency): Resolution | undefined;
}
