import { ok } from '@codegenie/errors';
import * as z from 'zod';
import { ask } from './batch';
import { only, type Known } from './query';
import type { Channel } from './channel';
import { ACTOR, actor } from './fields';
import { hasFailed, readChecks } from './checks';
import { nodesOf } from './paging';

const LONGEST_TEXT = 4000;

/** What people and checks said of a pull request. It is background, so long lists and texts are cut short. */
export interface Discussion {
  readonly description: string;
  readonly failed_checks: readonly string[];
  /** Why `failed_checks` says nothing, if the checks could not be read. */
  readonly checks_not_read?: string;
  readonly unresolved_threads: readonly {
    readonly file: string;
    readonly comments: readonly string[];
  }[];
}

const text = z.string().transform((body) => body.slice(0, LONGEST_TEXT));

const schema = z
  .object({
    body: text,
    reviewThreads: nodesOf(
      z.object({
        isResolved: z.boolean(),
        path: z.string(),
        comments: nodesOf(z.object({ author: actor, body: text })),
      }),
    ),
  })
  .transform(({ body, reviewThreads }): Omit<Discussion, 'failed_checks'> => ({
    description: body,
    unresolved_threads: reviewThreads
      .filter(({ isResolved }) => !isResolved)
      .slice(0, 20)
      .map(({ path, comments }) => ({
        file: path,
        comments: comments.map(({ author, body: said }) => `${author?.login ?? 'ghost'}: ${said}`),
      })),
  }));

export async function readDiscussion(channel: Channel, id: string): Promise<Known<Discussion>> {
  const field = `node(id: $id) { ... on PullRequest { body
    reviewThreads(last: 100) { nodes { isResolved path comments(first: 5) { nodes { ${ACTOR} body } } } } } }`;
  const said = only(
    await ask(channel, { field, types: { id: 'ID!' }, schema, batch: 1 }, [{ id }]),
  );
  if (!said.ok) return said;
  const head = only(await readChecks(channel, [id], 'head'));
  if (!head.ok) return ok({ ...said.value, failed_checks: [], checks_not_read: head.problem });
  const failed = head.value?.checks.filter(hasFailed) ?? [];
  return ok({ ...said.value, failed_checks: failed.map(({ name }) => name) });
}
