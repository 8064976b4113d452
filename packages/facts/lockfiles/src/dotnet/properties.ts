import type { Evidence } from '../model';
import { fillIn, type Value } from '../placeholders';
import { allOf, decide, type Truth } from './condition';

const PLACEHOLDER = /\$\(((?:[^()]|\([^()]*\))*)\)/g;
const TEST = /^(\w+)\.(contains|startswith|endswith)\(['`]([^'`]*)['`]\)$/;
/** Set from outside, for each build in its own way. Any other property that no file sets is empty. */
const PER_BUILD =
  /^(configuration|platform|os|runtimeidentifier|target(framework|platform)\w*|msbuild\w+|netcoresdk\w+)$/;

/** A project's properties, which are filled in as they are set, in order. Names ignore case. */
export interface Properties {
  get(name: string): Value | undefined;
  /** Undefined if the text uses a property that is not known. */
  fill(text: string, at?: Evidence): Value | undefined;
  holds(conditions: readonly string[]): Truth;
  set(name: string, value: Value | undefined, isCertain?: boolean): void;
}

export function noProperties(): Properties {
  const values = new Map<string, Value | undefined>();
  function orEmpty(name: string): Value | undefined {
    return values.has(name) || PER_BUILD.test(name) || !/^[\w-]+$/.test(name)
      ? values.get(name)
      : { text: '' };
  }
  function inCondition(written: string): Value | undefined {
    const [, name, method, part = ''] = TEST.exec(written.toLowerCase()) ?? [];
    if (name === undefined) return orEmpty(written.toLowerCase());
    const text = orEmpty(name)?.text.toLowerCase();
    if (text === undefined) return undefined;
    if (method === 'contains') return { text: String(text.includes(part)) };
    return { text: String(method === 'endswith' ? text.endsWith(part) : text.startsWith(part)) };
  }
  return {
    get: (name) => values.get(name),
    fill: (text, at) => fillIn({ text, at }, PLACEHOLDER, (name) => values.get(name.toLowerCase())),
    holds: (conditions) =>
      allOf(
        conditions.map((one) =>
          decide(one, (text) => fillIn({ text }, PLACEHOLDER, inCondition)?.text),
        ),
      ),
    set(name, value, isCertain = true): void {
      if (isCertain) values.set(name, value);
      else if (values.get(name)?.text !== value?.text) values.set(name, undefined);
    },
  };
}
