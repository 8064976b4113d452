// Mutations take ids, and people write names.
import { err, ok } from '@codegenie/errors';
import * as z from 'zod';
import { ask } from './batch';
import type { Channel } from './channel';
import { IN_REPOSITORY, REPOSITORY_TYPES, subjectOf } from './fields';
import { only, type Known } from './query';

export interface Reviewer {
  readonly id: string;
  readonly isTeam: boolean;
}

const id = z.object({ id: z.string() }).transform((node) => node.id);

export function readLabelIds(
  channel: Channel,
  slug: string,
  labels: readonly string[],
): Promise<Known<string | null>[]> {
  const query = {
    field: `${IN_REPOSITORY} { label(name: $label) { id } }`,
    types: { ...REPOSITORY_TYPES, label: 'String!' },
    schema: z.object({ label: id.nullable() }).transform(({ label }) => label),
    batch: 50,
  };
  return ask(
    channel,
    query,
    labels.map((label) => ({ ...subjectOf(slug), label })),
  );
}

const USER = {
  field: 'user(login: $login) { id }',
  types: { login: 'String!' },
  schema: id,
  batch: 1,
};

const TEAM = {
  field: 'organization(login: $login) { team(slug: $team) { id } }',
  types: { login: 'String!', team: 'String!' },
  schema: z.object({ team: id.nullable() }).transform(({ team }) => team),
  batch: 1,
};

async function readReviewer(channel: Channel, name: string): Promise<Known<Reviewer>> {
  const [login = '', team = null] = name.replace(/^@/, '').split('/');
  const found = only(await ask(channel, team === null ? USER : TEAM, [{ login, team }]));
  if (!found.ok) return found;
  return found.value === null
    ? err(`there is no team ${name} that you can see`)
    : ok({ id: found.value, isTeam: team !== null });
}

export async function readReviewers(
  channel: Channel,
  names: readonly string[],
): Promise<Known<Reviewer>[]> {
  const reviewers: Known<Reviewer>[] = [];
  for (const name of names) reviewers.push(await readReviewer(channel, name));
  return reviewers;
}
