// The definitions of all of a pipeline's files, merged as GitLab merges them.
import type { Written } from '../written';
import type { Item } from './document';
import type { Documents } from './includes';

type Fields = Map<string, Item[]>;
export type Value = Written & { axis?: string };

export interface Definitions {
  /** Where each was last written. */
  readonly places: ReadonlyMap<string, { file: string; line: number }>;
  /** A field, after `extends` and `!reference`. Undefined where nothing sets it. */
  valuesOf(name: string, key: string): Value[] | undefined;
}

/** GitLab's own limit on `extends`, and one more than that on `!reference`. */
const DEEPEST = 11;
/** References can double a list at each level. */
const MOST_ITEMS = 2000;

/** Maps are merged key by key, and anything else is replaced. */
function mergeInto(target: Fields, fields: Iterable<readonly [string, Item[]]>): void {
  for (const [key, items] of fields) {
    const kept = /^(?:variables|secrets)$/.test(key) ? (target.get(key) ?? []) : [];
    target.set(key, [...new Set([...kept, ...items])]);
  }
}

/** Later documents win. */
export function mergeDefinitions(documents: Documents): Definitions {
  const places = new Map<string, { file: string; line: number }>();
  const own = new Map<string, Fields>();
  for (const [file, { definitions }] of documents) {
    for (const { name, line, fields } of definitions) {
      const merged = own.get(name) ?? new Map<string, Item[]>();
      mergeInto(
        merged,
        fields.map(({ key, items }) => [key, items.map((item) => ({ file, ...item }))]),
      );
      own.set(name, merged);
      places.set(name, { file, line });
    }
  }
  return { places, valuesOf: referenceResolver(extender(own)) };
}

function extender(own: ReadonlyMap<string, Fields>): (name: string) => Fields {
  const known = new Map<string, Fields>();
  return function extended(name: string, depth = 0): Fields {
    const fields = known.get(name) ?? new Map<string, Item[]>();
    if (known.has(name) || depth > DEEPEST) return fields;
    known.set(name, fields);
    for (const parent of own.get(name)?.get('extends') ?? [])
      if ('text' in parent) mergeInto(fields, [...extended(parent.text, depth + 1)]);
    mergeInto(fields, own.get(name) ?? []);
    return fields;
  };
}

function referenceResolver(fieldsOf: (name: string) => Fields): Definitions['valuesOf'] {
  const known = new Map<Item[], Value[]>();
  return function valuesOf(name: string, key: string, depth = 0): Value[] | undefined {
    const items = fieldsOf(name).get(key);
    if (!items || depth > DEEPEST) return undefined;
    if (known.has(items)) return known.get(items);
    known.set(items, []);
    const values: Value[] = [];
    for (const item of items) {
      if ('text' in item) values.push(item);
      else if (values.length < MOST_ITEMS) {
        const [target = '', field = ''] = item.reference;
        values.push(...(valuesOf(target, field, depth + 1) ?? []).slice(0, MOST_ITEMS));
      }
    }
    known.set(items, values);
    return values;
  };
}
