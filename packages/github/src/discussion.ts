import * as z from 'zod';
import { ask, only, type Known } from './batch';
import type { Channel } from './channel';
import { ACTOR, actor } from './fields';
import { checkContext, CONTEXT, hasFailed } from './landings';

const LONGEST_TEXT = 4000;

/** What people and checks said of a pull request. It is background, so long lists and texts are cut short. */
export interface Discussion {
  readonly description: string;
  readonly failed_checks: readonly string[];
  readonly unresolved_threads: readonly {
    readonly file: string;
    readonly comments: readonly string[];
  }[];
}

const text = z.string().transform((body) => body.slice(0, LONGEST_TEXT));
const nodesOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.object({ nodes: z.array(item) }).transform(({ nodes }) => nodes);

const schema = z
  .object({
    body: text,
    commits: nodesOf(
      z.object({
        commit: z.object({
          statusCheckRollup: z.object({ contexts: nodesOf(checkContext) }).nullable(),
        }),
      }),
    ),
    reviewThreads: nodesOf(
      z.object({
        isResolved: z.boolean(),
        path: z.string(),
        comments: nodesOf(z.object({ author: actor, body: text })),
      }),
    ),
  })
  .transform(({ body, commits, reviewThreads }): Discussion => ({
    description: body,
    failed_checks: commits
      .flatMap(({ commit }) => commit.statusCheckRollup?.contexts ?? [])
      .filter(hasFailed)
      .map(({ name }) => name),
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
    commits(last: 1) { nodes { commit { statusCheckRollup { contexts(first: 100) { nodes { ${CONTEXT} } } } } } }
    reviewThreads(last: 100) { nodes { isResolved path comments(first: 5) { nodes { ${ACTOR} body } } } } } }`;
  return only(await ask(channel, { field, types: { id: 'ID!' }, schema, batch: 1 }, [{ id }]));
}
