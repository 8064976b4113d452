import type { Readable, Writable } from 'node:stream';

export type Output = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** All that commands know of their process, so that tests can stand in for it. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdout: Output;
  readonly stderr: Output;
  /** A function because opening stdin takes time, and few runs need it. */
  readonly openStdin: () => Readable & { readonly isTTY?: boolean };
}
