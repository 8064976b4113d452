import type { BuiltInFacts } from '@codegenie/probes/facts';
import type { Role } from '@codegenie/probe-contract';

export type Kind = 'package' | 'runtime' | 'image' | 'action' | 'framework' | 'language' | 'owner';

/** One fact that a repository can be found by. */
export interface Row {
  readonly kind: Kind;
  readonly name: string;
  readonly version: string | null;
  /** What was asked for, where no version is locked. */
  readonly range?: string;
  readonly ecosystem?: string;
  readonly direct?: boolean | null;
  readonly scope?: string;
  /** Bytes of a language, or files of an owner. */
  readonly size?: number;
  readonly role: Role;
  readonly file: string | null;
  readonly line: number | null;
}

/** A probe that failed or did not apply is absent. */
export function rowsOf(facts: Partial<BuiltInFacts>): Row[] {
  return (facts.dependencies?.packages ?? []).map(({ name, version, role, file, line }) => ({
    kind: 'package',
    name,
    version,
    role,
    file,
    line,
  }));
}
