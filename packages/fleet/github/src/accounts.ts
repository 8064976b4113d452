import * as z from 'zod';
import { ask } from './batch';
import { askAll, PAGE_INFO, pageOf } from './paging';
import { mapKnown, only, type Known } from './query';
import type { Channel } from './channel';

const login = z.object({ login: z.string() }).transform((user) => user.login);

export async function readViewer(channel: Channel): Promise<Known<string>> {
  return only(
    await ask(channel, { field: 'viewer { login }', types: {}, schema: login, batch: 1 }, [{}]),
  );
}

export async function readMembers(channel: Channel, org: string): Promise<Known<string[]>> {
  const found = await askAll(
    channel,
    {
      field: `organization(login: $org) { membersWithRole(first: 100, after: $after) { ${PAGE_INFO} nodes { login } } }`,
      types: { org: 'String!' },
      schema: z.object({ membersWithRole: pageOf(login) }),
      pageIn: ({ membersWithRole }) => membersWithRole,
      limit: { pages: 1000, of: 'members' },
      batch: 1,
    },
    [{ org }],
  );
  return only(mapKnown(found, ({ items }) => items));
}

/** The slugs of an organisation's or a user's repositories that are not archived. */
export async function readOwned(channel: Channel, owner: string): Promise<Known<string[]>> {
  const repositories = pageOf(z.object({ nameWithOwner: z.string(), isArchived: z.boolean() }));
  const found = await askAll(
    channel,
    {
      field: `repositoryOwner(login: $owner) {
        repositories(first: 100, after: $after, ownerAffiliations: [OWNER], orderBy: { field: NAME, direction: ASC }) {
          ${PAGE_INFO} nodes { nameWithOwner isArchived } } }`,
      types: { owner: 'String!' },
      schema: z.object({ repositories }),
      pageIn: (value) => value.repositories,
      limit: { pages: 1000, of: 'repositories' },
      batch: 1,
    },
    [{ owner }],
  );
  return only(
    mapKnown(found, ({ items }) =>
      items.filter((one) => !one.isArchived).map((one) => one.nameWithOwner),
    ),
  );
}
