import { err, ok, type Result } from '@codegenie/errors';
import { isJsonObject, type JsonObject, type ProbeOutput } from '@codegenie/probe-contract';
import { hidePaths, type Places } from './hide-paths';
import { maskArgument, maskCredentials, maskTokens } from './mask-credentials';
import { findSecretField, isSecretField } from './secret-keys';

declare const sanitized: unique symbol;

/** Only this package makes one, and the cache and the writer take nothing else. */
export type Sanitized<Value> = Value & { readonly [sanitized]: true };

export interface SecretField {
  /** A JSON Pointer to the field. Its value is not kept. */
  readonly pointer: string;
}

/** These hold paths, and a folder called `token=1` is evidence, not an assignment. */
const PATH_KEYS = new Set(['file', 'path', 'project', 'target']);

/** Facts repeat the same few keys, and many of their strings, thousands of times. */
const MOST_REMEMBERED = 100_000;
/** A longer string seldom comes twice, and looking it up costs as much as searching it. */
const LONGEST_REMEMBERED = 256;

function withRoom<Known extends Set<string> | Map<string, unknown>>(known: Known): Known {
  if (known.size >= MOST_REMEMBERED) known.clear();
  return known;
}

/** A key that is fine whatever it holds. */
interface PlainKey {
  readonly isPath: boolean;
  /** A row often has the same value under it as the row before. */
  lastClean: string;
}

export type Sanitizer = <Value>(value: Value) => Result<Sanitized<Value>, SecretField>;

/** For many values. It gives a copy only of what it changes, and knows the strings that it has passed. */
export function createSanitizer(places?: Places): Sanitizer {
  const rewrite = places ? hidePaths(places) : (text: string): string => text;
  const cleanTexts = new Set<string>();
  const cleanPaths = new Set<string>();
  const plainKeys = new Map<string, PlainKey>();
  let secretsMet = 0;

  function cleanText(text: string, isPath: boolean = false): string {
    const known = isPath ? cleanPaths : cleanTexts;
    const isShort = text.length <= LONGEST_REMEMBERED;
    if (isShort && known.has(text)) return text;
    const cleaned = (isPath ? maskTokens : maskCredentials)(rewrite(text));
    if (isShort && cleaned === text) withRoom(known).add(text);
    return cleaned;
  }

  function cleanKey(key: string, value: unknown): string {
    if (isSecretField(key, value)) secretsMet += 1;
    const cleaned = cleanText(key);
    if (cleaned === key && !isSecretField(key, ''))
      withRoom(plainKeys).set(key, { isPath: PATH_KEYS.has(key), lastClean: '' });
    return cleaned;
  }

  function cleanUnder(key: PlainKey, value: unknown): unknown {
    if (typeof value !== 'string') return clean(value);
    if (value === key.lastClean) return value;
    const cleaned = cleanText(value, key.isPath);
    if (cleaned === value) key.lastClean = value;
    return cleaned;
  }

  function cleanList(items: readonly unknown[]): readonly unknown[] {
    let copy: unknown[] | undefined;
    let before: unknown;
    for (let index = 0; index < items.length; index += 1) {
      const item = items[index];
      const cleaned = maskArgument(before, clean(item));
      if (cleaned !== item) (copy ??= [...items])[index] = cleaned;
      before = item;
    }
    return copy ?? items;
  }

  function cleanObject(object: JsonObject): object {
    let copy: [string, unknown][] | undefined;
    let position = 0;
    for (const key of Object.keys(object)) {
      const inner = object[key];
      const plain = plainKeys.get(key);
      const name = plain ? key : cleanKey(key, inner);
      const cleaned = plain ? cleanUnder(plain, inner) : clean(inner, PATH_KEYS.has(key));
      if (name !== key || cleaned !== inner)
        (copy ??= Object.entries(object))[position] = [name, cleaned];
      position += 1;
    }
    return copy ? Object.fromEntries(copy) : object;
  }

  function clean(value: unknown, isPath?: boolean): unknown {
    if (typeof value === 'string') return cleanText(value, isPath);
    if (typeof value !== 'object') return value;
    if (Array.isArray(value)) return cleanList(value);
    return isJsonObject(value) ? cleanObject(value) : value;
  }

  return <Value>(value: Value): Result<Sanitized<Value>, SecretField> => {
    const before = secretsMet;
    const cleaned = clean(value);
    return secretsMet > before
      ? err({ pointer: findSecretField(cleaned) ?? '' })
      : ok(cleaned as Sanitized<Value>);
  };
}

/** Masks credentials throughout a JSON value, or refuses it for a secret-shaped key. */
export function sanitizeValue<Value>(
  value: Value,
  places?: Places,
): Result<Sanitized<Value>, SecretField> {
  return createSanitizer(places)(value);
}

/**
 * Sanitizes all that a probe returned. Absolute paths are hidden in warnings and errors, and with
 * `hidePathsInFacts` everywhere: a built-in's `/root/.cache` is a fact read from a file, but a
 * plugin's may well be this machine's.
 */
export function sanitizeOutput(
  output: ProbeOutput,
  options: Places & { readonly hidePathsInFacts?: boolean },
): Result<Sanitized<ProbeOutput>, SecretField> {
  const { schemaSlice, rawArtifacts, confidence, warnings, errors } = output;
  const facts = sanitizeValue(
    { rawArtifacts, schemaSlice },
    options.hidePathsInFacts ? options : undefined,
  );
  if (!facts.ok) return facts;
  const diagnostics = sanitizeValue({ warnings, errors }, options);
  if (!diagnostics.ok) return diagnostics;
  return ok({ ...facts.value, confidence, ...diagnostics.value });
}
