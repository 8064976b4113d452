import { err, ok } from '@codegenie/errors';
import * as z from 'zod';
import { ask } from './batch';
import type { Channel } from './channel';
import type { Known, Query, Subject } from './query';

export interface Page<Item> {
  readonly nodes: readonly Item[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({
    nodes: z.array(item),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  });
}

/** The items of a connection that is read without paging. */
export function nodesOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.object({ nodes: z.array(item) }).transform(({ nodes }) => nodes);
}

export interface PagedQuery<Value, Item> extends Query<Value> {
  /** The connection that `$after` pages. */
  pageIn(value: Value): Page<Item>;
  readonly limit: { readonly pages: number; readonly of: string };
}

/** Pages each subject's connection to its end, with all subjects that have more sharing a request. */
export async function askAll<Value, Item>(
  channel: Channel,
  query: PagedQuery<Value, Item>,
  subjects: readonly Subject[],
): Promise<Known<{ first: Value; items: Item[] }>[]> {
  const results = subjects.map((): Known<{ first: Value; items: Item[] }> =>
    err(`it has more ${query.limit.of} than are read`),
  );
  const paged = { ...query, types: { ...query.types, after: 'String' } };
  let open: { index: number; subject: Subject; first?: Value; items: Item[] }[] = subjects.map(
    (subject, index) => ({ index, subject, items: [] }),
  );
  for (let page = 0; page < query.limit.pages && open.length > 0; page += 1) {
    const answers = await ask(
      channel,
      paged,
      open.map(({ subject }) => subject),
    );
    open = open.flatMap(({ index, subject, first: earlier, items: before }, position) => {
      const answer = answers[position] ?? err('there was no answer');
      if (!answer.ok) {
        results[index] = answer;
        return [];
      }
      const { nodes, pageInfo } = query.pageIn(answer.value);
      const first = earlier ?? answer.value;
      const items = [...before, ...nodes];
      if (pageInfo.hasNextPage)
        return [{ index, subject: { ...subject, after: pageInfo.endCursor }, first, items }];
      results[index] = ok({ first, items });
      return [];
    });
  }
  return results;
}
