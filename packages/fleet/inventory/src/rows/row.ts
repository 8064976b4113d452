import { ECOSYSTEM_NAMES, ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import type { Role } from '@codegenie/probe-contract';
import { runtimeScheme, type Scheme } from '@codegenie/versions';

export const KINDS = [
  'package',
  'runtime',
  'image',
  'action',
  'framework',
  'language',
  'owner',
  'path',
  'vuln',
] as const;
export const ECOSYSTEMS = ECOSYSTEM_NAMES;
export const SCOPES = ['runtime', 'dev', 'optional', 'unknown'] as const;

export type Kind = (typeof KINDS)[number];
export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** One fact that a repository can be found by. */
export interface Row {
  readonly kind: Kind;
  readonly name: string;
  readonly version: string | null;
  /** What was asked for, where no version is locked. */
  readonly range?: string;
  /** An image's, where it is pinned to one. */
  readonly digest?: string;
  /** The version that a comment gives for an action that is pinned to a commit. */
  readonly claimed?: string;
  /** Set on a runtime or an image that a CI pipeline names. */
  readonly ci?: true;
  readonly ecosystem?: Ecosystem;
  readonly direct?: boolean | null;
  readonly scope?: (typeof SCOPES)[number];
  /** Bytes of a language, or files of an owner. */
  readonly size?: number;
  /** The flaw of the package that a `vuln` row names. Its own id comes first. */
  readonly vuln?: {
    readonly ids: readonly string[];
    readonly fixed_in: string | null;
    readonly isCertain: boolean;
  };
  readonly role: Role;
  readonly file: string | null;
  readonly line: number | null;
}

/** If one of these probes fails, rows of that kind may be missing. */
export const PROBES_BEHIND: Readonly<Record<Kind, readonly string[]>> = {
  package: ['dependencies'],
  runtime: ['build_system', 'ci', 'containers', 'deployment'],
  image: ['ci', 'containers', 'deployment'],
  action: ['ci'],
  framework: ['build_system'],
  language: ['language_detection'],
  owner: ['ownership'],
  path: ['index_health'],
  vuln: ['build_system', 'ci', 'dependencies'],
};

export function schemeOf(row: Pick<Row, 'kind' | 'name' | 'ecosystem'>): Scheme {
  if (row.ecosystem !== undefined) return ecosystemOf(row.ecosystem).versions;
  return row.kind === 'runtime' ? runtimeScheme(row.name) : 'tag';
}
