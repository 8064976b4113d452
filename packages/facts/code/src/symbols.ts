import type { JsonObject, Steps } from '@codegenie/probe-contract';
import type { Identify } from './outlining/outline-reader';
import type { SymbolImports } from './symbols/import-rows';
import type { SymbolIndex } from './symbols/index-symbols';

export { isUnmapped, SYMBOL_LANGUAGES, UNMAPPED_LANGUAGES } from './symbols/languages';

/** Loaded on first use, since a cached run needs only the list of languages. */
export async function indexSymbols(
  steps: Steps,
  identify: Identify,
  signal: AbortSignal,
): Promise<SymbolIndex> {
  return (await import('./symbols/index-symbols')).indexSymbols(steps, identify, signal);
}

/** Rows like the code map's, for the languages that it does not read. */
export async function importsBySymbols(
  steps: Steps,
  identify: Identify,
  signal: AbortSignal,
): Promise<SymbolImports> {
  return (await import('./symbols/import-rows')).importsBySymbols(steps, identify, signal);
}

/** Facts like the `symbols` probe's, of only these files. They have not been sanitized. */
export async function symbolsOfTexts(texts: Readonly<Record<string, string>>): Promise<JsonObject> {
  return (await import('./symbols/of-texts')).symbolsOfTexts(texts);
}
