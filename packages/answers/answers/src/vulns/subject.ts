// What advisories are matched against. A subject is plain data, so that a fleet can store it.
import type { PackageVersion } from '@codegenie/advisories';
import type { Package } from '@codegenie/answer-kit';
import type { Role } from '@codegenie/probe-contract';

/** Where a package comes from, if that is not plainly its ecosystem's public registry. */
export interface Origin {
  /** A `proxy` probably serves the public packages, and its own beside them. */
  readonly kind: 'proxy' | 'private';
  readonly url: string;
}

export interface Subject extends PackageVersion {
  readonly role: Role;
  readonly scope: Package['scope'];
  readonly direct: boolean | null;
  readonly origin?: Origin;
  readonly file: string;
  readonly line: number;
}

/** The names under which Go's advisories list the standard library and the go command. */
export const GO_ITSELF = ['stdlib', 'toolchain'];

export function isGoItself({ ecosystem, name }: Pick<Subject, 'ecosystem' | 'name'>): boolean {
  return ecosystem === 'golang' && GO_ITSELF.includes(name);
}
