import { CodegenieError } from '@codegenie/errors';
import type { ParserOptions, parseSync } from 'oxc-parser';

let parse: typeof parseSync | undefined;

export async function loadParser(): Promise<typeof parseSync> {
  try {
    return (parse ??= (await import('oxc-parser')).parseSync);
  } catch (cause) {
    throw new CodegenieError(
      'PARSER_UNAVAILABLE',
      'oxc-parser cannot be loaded',
      'install codegenie again on this platform, with its optional dependencies',
      { cause },
    );
  }
}

export function optionsFor(extension: string): ParserOptions {
  const typed = extension.startsWith('.d.') ? 'dts' : extension === '.tsx' ? 'tsx' : 'ts';
  return {
    lang: extension.includes('js') ? 'jsx' : typed,
    sourceType: extension.endsWith('.cjs') ? 'commonjs' : 'unambiguous',
    preserveParens: false,
  };
}
