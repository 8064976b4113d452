import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import * as z from 'zod';
import type { Channel } from './channel';
import type { Answer } from './reply';

const TRIES = { limited: 5, lost: 3 };

/** Complete facts, or why there are none. There is nothing in between. */
export type Known<Value> = Result<Value, string>;

/** One top-level field, which a request repeats under an alias for each subject. */
export interface Query<Value> {
  /** Fixed text. All that varies is in its `$variables`. */
  readonly field: string;
  readonly fragments?: string;
  /** Variable → GraphQL type. */
  readonly types: Readonly<Record<string, string>>;
  readonly schema: z.ZodType<Value>;
  /** Subjects to a request. */
  readonly batch: number;
}

export type Subject = Readonly<Record<string, string | null>>;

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

function requestFor(
  { field, types, fragments = '' }: Query<unknown>,
  subjects: readonly Subject[],
): [query: string, variables: object] {
  const variables = subjects.flatMap((subject, index) =>
    Object.entries(types).map(([name, type]) => ({
      name: `${name}${index}`,
      type,
      value: subject[name] ?? null,
    })),
  );
  const declared = variables.map(({ name, type }) => `$${name}: ${type}`).join(', ');
  const fields = subjects.map(
    (_, index) => `s${index}: ${field.replace(/\$\w+/g, (name) => name + String(index))}`,
  );
  return [
    `query${declared && `(${declared})`} { ${fields.join(' ')} } ${fragments}`.replace(/\s+/g, ' '),
    Object.fromEntries(variables.map(({ name, value }) => [name, value])),
  ];
}

/** An error anywhere below a subject makes all of its facts unknown. */
function resultIn<Value>(
  { data, errors }: Extract<Answer, { kind: 'answered' }>,
  alias: string,
  schema: z.ZodType<Value>,
): Known<Value> {
  const error = errors.find(({ path }) => (path?.[0] ?? alias) === alias);
  if (error) return err(error.message);
  const checked = schema.safeParse(data[alias]);
  return checked.success
    ? ok(checked.data)
    : err(`GitHub's answer lacks ${checked.error.issues[0]?.path.join('.') || 'it'}`);
}

function failure(answer: Exclude<Answer, { kind: 'answered' }>): CodegenieError {
  if (answer.kind === 'limited')
    return new CodegenieError(
      'GITHUB_FAILED',
      'GitHub keeps limiting our rate',
      'run it again later',
    );
  return answer.kind === 'rejected' && answer.status === 401
    ? new CodegenieError('GITHUB_SIGNED_OUT', 'gh is not signed in', 'run "gh auth login"')
    : new CodegenieError(
        'GITHUB_FAILED',
        answer.reason,
        'check that "gh api user" works, and run it again',
      );
}

async function askOnce<Value>(
  channel: Channel,
  query: Query<Value>,
  subjects: readonly Subject[],
): Promise<Known<Value>[]> {
  for (let tries = 1; ; tries += 1) {
    const answer = await channel.send(...requestFor(query, subjects));
    if (answer.kind === 'answered')
      return subjects.map((_, index) => resultIn(answer, `s${index}`, query.schema));
    if (answer.kind === 'rejected' || tries >= TRIES[answer.kind]) throw failure(answer);
    if (answer.kind === 'limited') continue;
    await channel.clock.sleep(1000 * tries);
    // A query that takes GitHub over ten seconds ends in a 502 each time, until it asks for less.
    if (tries > 1 && subjects.length > 1)
      return ask(channel, { ...query, batch: Math.ceil(subjects.length / 2) }, subjects);
  }
}

/** One result for each subject, in order. It throws only if GitHub cannot be talked to. */
export async function ask<Value>(
  channel: Channel,
  query: Query<Value>,
  subjects: readonly Subject[],
): Promise<Known<Value>[]> {
  const results: Known<Value>[] = [];
  for (let start = 0; start < subjects.length; start += query.batch)
    results.push(...(await askOnce(channel, query, subjects.slice(start, start + query.batch))));
  return results;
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
      const [{ nodes, pageInfo }, first] = [query.pageIn(answer.value), earlier ?? answer.value];
      const items = [...before, ...nodes];
      if (pageInfo.hasNextPage)
        return [{ index, subject: { ...subject, after: pageInfo.endCursor }, first, items }];
      results[index] = ok({ first, items });
      return [];
    });
  }
  return results;
}

export function mapKnown<From, To>(
  results: readonly Known<From>[],
  convert: (value: From) => To,
): Known<To>[] {
  return results.map((one) => (one.ok ? ok(convert(one.value)) : one));
}

/** The result of a question about one subject. */
export function only<Value>([result]: readonly Known<Value>[]): Known<Value> {
  return result ?? err('there was no answer');
}
