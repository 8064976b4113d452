import type { Steps } from '@codegenie/probe-contract';
import type { Identify } from './outlining/outline-reader';
import type { SymbolIndex } from './symbols/index-symbols';

export { SYMBOL_LANGUAGES } from './symbols/languages';

/** Loaded on first use, since a cached run needs only the list of languages. */
export async function indexSymbols(
  steps: Steps,
  identify: Identify,
  signal: AbortSignal,
): Promise<SymbolIndex> {
  return (await import('./symbols/index-symbols')).indexSymbols(steps, identify, signal);
}
