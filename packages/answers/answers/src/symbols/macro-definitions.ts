// Rust's macros are not expanded, so what one of them defines is seen only as a word in its body.
import type { Reference, Symbols } from '@codegenie/symbols';
import { sourceTextIn } from './source-text';

const ITEM = /\b(?:fn|struct|enum|union|trait|type|const|static(?: mut| ref)?|mod) (\w+)/g;

export function definitionInMacro(
  root: string,
  symbols: Symbols,
  name: string,
): Reference | undefined {
  if (!symbols.mentioning(name).some((file) => file.endsWith('.rs'))) return undefined;
  const source = sourceTextIn(root);
  const defines = ({ file, line }: Reference): boolean =>
    file.endsWith('.rs') &&
    [...source.line(file, line).matchAll(ITEM)].some(([, item]) => item === name);
  return symbols.unresolved(name).find(defines);
}
