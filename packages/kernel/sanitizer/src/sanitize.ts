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

function remember(known: Set<string>, text: string): void {
  if (known.size >= MOST_REMEMBERED) known.clear();
  known.add(text);
}

export type Sanitizer = <Value>(value: Value) => Result<Sanitized<Value>, SecretField>;

/** For many values. It gives a copy only of what it changes, and knows the strings that it has passed. */
export function createSanitizer(places?: Places): Sanitizer {
  const rewrite = places ? hidePaths(places) : (text: string): string => text;
  const cleanTexts = new Set<string>();
  const cleanPaths = new Set<string>();
  const plainKeys = new Set<string>();
  let secretsMet = 0;

  function cleanText(text: string, key?: string): string {
    const isPath = key !== undefined && PATH_KEYS.has(key);
    const known = isPath ? cleanPaths : cleanTexts;
    if (known.has(text)) return text;
    const cleaned = (isPath ? maskTokens : maskCredentials)(rewrite(text));
    if (cleaned === text) remember(known, text);
    return cleaned;
  }

  function cleanKey(key: string, value: unknown): string {
    if (plainKeys.has(key)) return key;
    if (isSecretField(key, value)) secretsMet += 1;
    const cleaned = cleanText(key);
    if (cleaned === key && !isSecretField(key, '')) remember(plainKeys, key);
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
      const name = cleanKey(key, inner);
      const cleaned = clean(inner, key);
      if (name !== key || cleaned !== inner)
        (copy ??= Object.entries(object))[position] = [name, cleaned];
      position += 1;
    }
    return copy ? Object.fromEntries(copy) : object;
  }

  function clean(value: unknown, key?: string): unknown {
    if (typeof value === 'string') return cleanText(value, key);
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
