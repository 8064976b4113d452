import type { Dialect } from './dialect';
import { afterExact, isHash, splitVariant } from './dialects/loose';
import { LONGEST, parseRange } from './range';
import { SCHEMES, type Scheme } from './schemes';
import { inclusion, type Spans, type Verdict } from './spans';

/** A version, or else the range that was declared. */
export interface Subject {
  readonly version?: string | null;
  readonly range?: string | null;
}

export type Condition = (subject: Subject) => Verdict;

const LABEL = /^[a-z\d][\w./:*-]*$/i;
const VARIABLE = /[${%]/;

function heldBy<V>(dialect: Dialect<V>, { version, range }: Subject): Spans<V> | undefined {
  if (typeof version !== 'string') return parseRange(dialect, range ?? '', 'manifest');
  const parsed = version.length > LONGEST ? undefined : dialect.parse(version);
  if (parsed === undefined) return undefined;
  return [
    [
      { version: parsed, side: -1 },
      { version: parsed, side: 1 },
    ],
  ];
}

function strictCondition<V>(dialect: Dialect<V>, text: string): Condition | undefined {
  const wanted = parseRange(dialect, text, 'question');
  if (!wanted) return undefined;
  return (subject) => {
    const held = heldBy(dialect, subject);
    return held ? inclusion(dialect, held, wanted) : 'possible';
  };
}

/** `latest`, `main` or a hash, which is asked for by name. A hash may be what any label stands for. */
function labelCondition(label: string): Condition {
  return ({ version, range }) => {
    const text = version ?? range ?? '$';
    if (text === label) return 'yes';
    if (isHash(text) && isHash(label))
      return text.startsWith(label) || label.startsWith(text) ? 'yes' : 'no';
    return isHash(text) || isHash(label) || VARIABLE.test(text) ? 'possible' : 'no';
  };
}

function looseCondition<V>(
  dialect: Dialect<V>,
  tidy: (text: string) => string,
  text: string,
): Condition | undefined {
  const [numbers, wantedVariant] = splitVariant(tidy(text));
  const wanted = isHash(text) ? undefined : parseRange(dialect, numbers, 'question');
  if (!wanted) return LABEL.test(text) ? labelCondition(text) : undefined;
  return ({ version, range }) => {
    const written = version ?? range ?? '';
    if (isHash(written) || written.length > LONGEST) return 'possible';
    const [declared, variant] = splitVariant(tidy(written));
    const held = parseRange(dialect, afterExact(declared), 'manifest');
    const verdict = held ? inclusion(dialect, held, wanted) : 'possible';
    if (!held || verdict === 'no' || variant.startsWith(wantedVariant)) return verdict;
    return VARIABLE.test(variant) ? 'possible' : 'no';
  };
}

/**
 * A test of whether a version, or all of a declared range, is inside `text`. What cannot be judged
 * is `possible`. Undefined if `text` is not a condition in this scheme, or nothing could meet it.
 */
export function compileCondition(scheme: Scheme, text: string): Condition | undefined {
  const { dialect, tidy } = SCHEMES[scheme];
  if (text.trim() === '*') return () => 'yes';
  return tidy ? looseCondition(dialect, tidy, text.trim()) : strictCondition(dialect, text);
}
