// The symbols of a few files, read at once and not remembered.
import { ok } from '@codegenie/errors';
import { inMemory } from '@codegenie/lockfiles';
import { compileGlobs } from '@codegenie/path-patterns';
import { forgetfulSteps, type JsonObject } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';
import type { Identify } from '../outlining/outline-reader';
import { indexSymbols } from './index-symbols';
import { SYMBOL_LANGUAGES } from './languages';

/** The caller knows them to be code. */
const byExtension: Identify = (name) => {
  const language = SYMBOL_LANGUAGES.find(({ sources }) => compileGlobs(sources)(name));
  const group = language?.names[0] ?? '';
  return { dialect: '', of: (bytes) => ({ group, generated: false, lines: () => bytes.length }) };
};

export async function symbolsOfTexts(texts: Readonly<Record<string, string>>): Promise<JsonObject> {
  const files = inMemory(texts);
  const steps = forgetfulSteps({
    ...files,
    text: (path) => files.parse(path, textReader('text', ok)),
    listingReport: () => ({ gaps: [], warnings: [] }),
  });
  const { parts } = await indexSymbols(steps, byExtension, new AbortController().signal);
  return steps.join(parts);
}
