import * as z from 'zod';
import type { Subject } from './query';

export const ACTOR = 'author { __typename login }';
export const IN_REPOSITORY = 'repository(owner: $owner, name: $name)';
export const REPOSITORY_TYPES = { owner: 'String!', name: 'String!' };

export interface Actor {
  /** Without the `[bot]` that GitHub shows elsewhere. */
  readonly login: string;
  readonly isApp: boolean;
}

/** Null for a deleted account. */
export const actor = z
  .object({ __typename: z.string(), login: z.string() })
  .transform(({ __typename: type, login }): Actor => ({ login, isApp: type === 'Bot' }))
  .nullable();

/** Milliseconds since the epoch. */
export const time = z.iso.datetime({ offset: true }).transform((text) => Date.parse(text));

/** GitHub allows no more than 100 on one pull request. */
export const LABELS = 'labels(first: 100) { nodes { name } }';

export const labels = z
  .object({ nodes: z.array(z.object({ name: z.string() })) })
  .transform(({ nodes }) => nodes.map(({ name }) => name));

export const oid = z.string().regex(/^[\da-f]{40,64}$/);

export function subjectOf(slug: string): Subject {
  const [owner = '', name = ''] = slug.split('/');
  return { owner, name };
}
