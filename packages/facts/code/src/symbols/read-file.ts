// One file's symbols, in this process or in a child.
import { err, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { FileSymbols, SymbolReading } from './symbol-language';
import { SYMBOL_LANGUAGES } from './languages';

const MAX_CHARACTERS = 4 * 2 ** 20;

const loaded = new Map<string, SymbolReading | undefined>();

export async function readSymbols(
  language: string,
  text: string,
  extension: string,
): Promise<Result<FileSymbols, ReadProblem>> {
  const known = SYMBOL_LANGUAGES.find(({ id }) => id === language);
  // Templates and settings are only scanned, which needs no tree.
  if (text.length > MAX_CHARACTERS && !known?.rules.isTemplate)
    return err({ code: 'FILE_TOO_LARGE', message: 'the file is over the limit of 4 MB for code' });
  if (!loaded.has(language)) loaded.set(language, await known?.loadReading());
  const reading = loaded.get(language);
  if (!reading) throw new Error(`there is no language ${language}`);
  try {
    return await reading.read(text, extension);
  } catch (error) {
    if (!String(error).startsWith('RangeError: Maximum call stack')) throw error;
    return err({ code: 'TOO_DEEP', message: 'the code nests too deeply' });
  }
}
