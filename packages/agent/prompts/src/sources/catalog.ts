import { checkYaml, type CheckedYaml } from '@codegenie/config/checked-yaml';
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { posix } from 'node:path';
import type * as z from 'zod';
import type { Files } from './source';

export interface Definition<Value> extends CheckedYaml<Value> {
  readonly files: Files;
  readonly path: string;
  readonly text: string;
}

export interface Listed<Value> {
  /** Its id. A broken file also answers to its name, since its id may be what is broken. */
  readonly ids: readonly string[];
  readonly found: Result<Definition<Value>, CodegenieError>;
}

function readDefinition<Value extends { id: string }>(
  files: Files,
  path: string,
  schema: z.ZodType<Value>,
): Listed<Value> {
  let text = '';
  try {
    text = files.read(path);
    const checked = checkYaml(text, files.labelOf(path), schema);
    return { ids: [checked.value.id], found: ok({ ...checked, files, path, text }) };
  } catch (error) {
    if (!(error instanceof CodegenieError)) throw error;
    const written = /^["']?id["']?[ \t]*:[ \t]*["']?([^\s"'#]+)/m.exec(text)?.[1];
    return {
      ids: [...(written === undefined ? [] : [written]), posix.parse(path).name],
      found: err(error),
    };
  }
}

export function listDefinitions<Value extends { id: string }>(
  files: Files,
  schema: z.ZodType<Value>,
): Listed<Value>[] {
  return files.definitions().map((path) => readDefinition(files, path, schema));
}

/** Those with this id. A broken one throws, so that nothing else quietly takes its place. */
export function withId<Value>(listed: readonly Listed<Value>[], id: string): Definition<Value>[] {
  return listed
    .filter(({ ids }) => ids.includes(id))
    .map(({ found }) => {
      if (found.ok) return found.value;
      throw found.problem;
    });
}

export function theOnly<Value>([first, second]: readonly Definition<Value>[]):
  Definition<Value> | undefined {
  if (!first || !second) return first;
  throw new CodegenieError(
    'CONFIG_BAD_VALUE',
    `${second.placeOf('id')} repeats ${first.placeOf('id')}`,
    'rename or remove one of them',
  );
}
