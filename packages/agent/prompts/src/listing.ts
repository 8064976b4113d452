import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { recoded } from './errors';
import { promptFile, type PromptFile } from './prompt-file';
import { loadPrompt, type PromptPlaces } from './prompts';
import { listDefinitions, theOnly, type Definition } from './sources/catalog';
import type { Files } from './sources/source';

export interface PromptList {
  readonly prompts: readonly (Pick<PromptFile, 'id' | 'version' | 'description'> & {
    readonly file: string;
  })[];
  /** What is wrong with each file that is not listed. */
  readonly problems: readonly string[];
}

type Entry = Result<PromptList['prompts'][number], string>;

const keyOf = ({ value }: Definition<PromptFile>): string => `${value.id}@${value.version}`;

/** Each is loaded whole, so that none is listed which a run could not load. */
function entriesIn(files: Files, schemas: Files | undefined): Entry[] {
  const found = listDefinitions(files, promptFile).map((one) => one.found);
  const definitions = found.flatMap((one) => (one.ok ? [one.value] : []));
  return found.map((one) => {
    if (!one.ok) return err(one.problem.message);
    try {
      theOnly(definitions.filter((other) => keyOf(other) === keyOf(one.value)));
      const { id, version, description, file } = loadPrompt(one.value, schemas);
      return ok({ id, version, description, file });
    } catch (error) {
      if (error instanceof CodegenieError) return err(error.message);
      throw error;
    }
  });
}

export function listPrompts({ sources, schemas }: PromptPlaces): PromptList {
  try {
    const entries = sources.flatMap((files) => entriesIn(files, schemas));
    return {
      prompts: entries.flatMap((one) => (one.ok ? [one.value] : [])),
      problems: [...new Set(entries.flatMap((one) => (one.ok ? [] : [one.problem])))],
    };
  } catch (error) {
    throw recoded(error, 'PROMPT_LOAD_FAILED');
  }
}
