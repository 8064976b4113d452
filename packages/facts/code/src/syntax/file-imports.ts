import { UNKNOWN } from '@codegenie/symbols/building';
import type { Walker } from './walker';

/** Notes an import that loads a file and binds no name. Without a specifier, it is computed. */
export function importFile(walker: Walker, specifier: string | undefined, at: number): void {
  const declaration = walker.declareIn(walker.file, 'import', '', { at, start: at, end: at });
  declaration.type = specifier === undefined ? UNKNOWN : walker.module(specifier);
}
