import { CodegenieError, nearest } from '@codegenie/errors';
import { identityDigest } from '@codegenie/hashing';
import { PromptError, recoded } from './errors';
import { promptFile, type PromptFile } from './prompt-file';
import { compileSchema, type OutputSchema } from './schema';
import { listDefinitions, theOnly, withId, type Definition } from './sources/catalog';
import { pathFrom, type Files } from './sources/source';
import { placeholdersIn } from './template';

type Written = PromptFile['messages'][number];

/** A prompt with all that it refers to read in. */
export interface Prompt extends Omit<PromptFile, 'messages'> {
  readonly file: string;
  readonly messages: readonly (Pick<Written, 'role' | 'cache_control'> & {
    readonly content: string;
  })[];
  /** Each name in its messages → `file:line` of its first use. */
  readonly uses: ReadonlyMap<string, string>;
  readonly schema: OutputSchema | undefined;
  readonly hash: string;
}

export interface PromptPlaces {
  readonly sources: readonly Files[];
  /** Without it, a schema is beside its prompt. */
  readonly schemas: Files | undefined;
}

/** Puts the line that refers to a file in front of whatever is wrong with that file. */
function referredTo<Value>(place: string, load: () => Value): Value {
  try {
    return load();
  } catch (error) {
    throw error instanceof CodegenieError
      ? new CodegenieError(error.code, `${place} ${error.message}`, error.hint, { cause: error })
      : error;
  }
}

function loadMessage(
  { files, path, text, placeOf }: Definition<PromptFile>,
  written: Written,
  index: number,
): { content: string; uses: [string, string][] } {
  const { content = '', content_file: reference } = written;
  if (reference !== undefined) {
    return referredTo(placeOf('messages', index, 'content_file'), () => {
      const target = pathFrom(path, reference);
      const body = files.read(target);
      return {
        content: body,
        uses: placeholdersIn(body).map(({ name, line }) => [
          name,
          `${files.labelOf(target)}:${line + 1}`,
        ]),
      };
    });
  }
  // Folding and escapes make a scalar's lines differ from the file's, so the file itself is searched.
  const start = Number(/\d+$/.exec(placeOf('messages', index, 'content'))?.[0]);
  const inFile = placeholdersIn(text);
  const lineOf = (name: string): number =>
    (inFile.find((one) => one.name === name && one.line + 1 >= start)?.line ?? start - 1) + 1;
  return {
    content,
    uses: placeholdersIn(content).map(({ name }) => [
      name,
      `${files.labelOf(path)}:${lineOf(name)}`,
    ]),
  };
}

export function loadPrompt(definition: Definition<PromptFile>, schemas: Files | undefined): Prompt {
  const { value, files, path, placeOf } = definition;
  const loaded = value.messages.map((written, index) => ({
    written,
    ...loadMessage(definition, written, index),
  }));
  const messages = loaded.map(({ written: { role, cache_control }, content }) => ({
    role,
    content,
    ...(cache_control && { cache_control }),
  }));
  const reference = value.output.schema;
  const schema =
    reference === undefined
      ? undefined
      : referredTo(placeOf('output', 'schema'), () => {
          const holder = schemas ?? files;
          const target = pathFrom(schemas ? '.' : path, reference);
          return compileSchema(holder.read(target), holder.labelOf(target));
        });
  const uses = new Map<string, string>();
  for (const [name, place] of loaded.flatMap((one) => one.uses))
    if (!uses.has(name)) uses.set(name, place);
  const { id, version, inputs, output } = value;
  const hash = identityDigest(
    JSON.stringify([
      id,
      version,
      inputs,
      messages,
      output.format,
      output.repair_attempts,
      schema?.json ?? null,
    ]),
  );
  return { ...value, file: files.labelOf(path), messages, uses, schema, hash };
}

function byVersion(a: Definition<PromptFile>, b: Definition<PromptFile>): number {
  return String(a.value.version).localeCompare(String(b.value.version), 'en', { numeric: true });
}

function search(
  { sources, schemas }: PromptPlaces,
  id: string,
  version: string | undefined,
  seen: string[],
  broken: string[],
): Prompt | undefined {
  for (const files of sources) {
    const listed = listDefinitions(files, promptFile);
    const versions = withId(listed, id).sort(byVersion);
    const wanted = version ?? String(versions.at(-1)?.value.version);
    const found = theOnly(versions.filter(({ value }) => String(value.version) === wanted));
    if (found) return loadPrompt(found, schemas);
    broken.push(...listed.flatMap((one) => (one.found.ok ? [] : [one.found.problem.message])));
    seen.push(
      ...listed.flatMap((one) => (one.found.ok ? one.ids : [])).filter((other) => other !== id),
      ...versions.map(({ value }) => `${id}@${value.version}`),
    );
  }
  return undefined;
}

/** `name` is an id, for its highest version, or `id@version`. The first source that has it wins. */
export function findPrompt(places: PromptPlaces, name: string): Prompt {
  const [id = '', version] = name.split(/@(.*)/);
  const seen: string[] = [];
  const broken: string[] = [];
  try {
    const found = search(places, id, version, seen, broken);
    if (found) return found;
  } catch (error) {
    throw recoded(error, 'PROMPT_LOAD_FAILED');
  }
  const guess = nearest(name, seen);
  const others =
    seen.length === 0
      ? 'its source has no .yaml file'
      : `the prompts are ${[...new Set(seen)].join(', ')}`;
  throw new PromptError(
    'PROMPT_NOT_FOUND',
    `there is no prompt "${name}"`,
    guess
      ? `did you mean "${guess}"?`
      : (broken[0] && `a file may hide it: ${broken[0]}`) || others,
  );
}
