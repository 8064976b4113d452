// One question about many subjects: how it becomes a request, and how each subject's answer is read.
import { err, ok, type Result } from '@codegenie/errors';
import type * as z from 'zod';
import type { Answer, GraphError } from './reply';

export const FORBIDDEN = 'FORBIDDEN';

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
  /** Nullable fields that some tokens may not read. One that is refused reads as `FORBIDDEN`. */
  readonly mayBeForbidden?: readonly string[];
}

export type Subject = Readonly<Record<string, string | null>>;

type Answered = Extract<Answer, { kind: 'answered' }>;

const aliasOf = (index: number): string => `s${index}`;

export function requestFor(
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
    (_, index) => `${aliasOf(index)}: ${field.replace(/\$\w+/g, (name) => name + String(index))}`,
  );
  return [
    `query${declared && `(${declared})`} { ${fields.join(' ')} } ${fragments}`.replace(/\s+/g, ' '),
    Object.fromEntries(variables.map(({ name, value }) => [name, value])),
  ];
}

/** An error with no path is about every subject. */
export function errorsAbout({ errors }: Answered, index: number): GraphError[] {
  const alias = aliasOf(index);
  return errors.filter(({ path }) => (path?.[0] ?? alias) === alias);
}

function replaceAt(value: unknown, [key, ...rest]: readonly (string | number)[]): unknown {
  if (key === undefined) return FORBIDDEN;
  if (Array.isArray(value))
    return value.map((item: unknown, index) => (index === key ? replaceAt(item, rest) : item));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      name,
      name === key ? replaceAt(item, rest) : item,
    ]),
  );
}

/** An error anywhere below a subject makes all of its facts unknown, unless the query expects it. */
export function resultIn<Value>(
  answer: Answered,
  index: number,
  query: Query<Value>,
): Known<Value> {
  let data = answer.data[aliasOf(index)];
  for (const { type, path = [], message } of errorsAbout(answer, index)) {
    const depth = path.findIndex((name) => query.mayBeForbidden?.includes(String(name)));
    if (type !== FORBIDDEN || depth === -1) return err(message);
    data = replaceAt(data, path.slice(1, depth + 1));
  }
  const checked = query.schema.safeParse(data);
  return checked.success
    ? ok(checked.data)
    : err(`GitHub's answer lacks ${checked.error.issues[0]?.path.join('.') || 'it'}`);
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
