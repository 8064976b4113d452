import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { ParseResult, ParserOptions, parseSync } from 'oxc-parser';
import type { Export, ImportRow } from '../facts';
import { exportsInRecord, importsInRecord } from './module-record';
import { lineFinder } from './offsets';
import { findInTree } from './syntax-tree';

export type Import = Pick<ImportRow, 'specifier' | 'kind' | 'line'> & {
  /** A package may offer `require` other files than `import`. */
  readonly required: boolean;
};
export type ScriptOutline = {
  readonly imports: Import[];
  readonly exports: Export[];
  readonly shared: null;
};

/** The parser writes out a tree of some 20 times the size of the text. */
const MAX_CHARACTERS = 4 * 2 ** 20;

let parse: typeof parseSync | undefined;

async function loadParser(): Promise<typeof parseSync> {
  try {
    return (await import('oxc-parser')).parseSync;
  } catch (cause) {
    throw new CodegenieError(
      'PARSER_UNAVAILABLE',
      'oxc-parser cannot be loaded',
      'install codegenie again on this platform, with its optional dependencies',
      { cause },
    );
  }
}

function optionsFor(extension: string): ParserOptions {
  const typed = extension.startsWith('.d.') ? 'dts' : extension === '.tsx' ? 'tsx' : 'ts';
  return {
    lang: extension.includes('js') ? 'jsx' : typed,
    sourceType: extension === '.cjs' ? 'commonjs' : 'unambiguous',
    preserveParens: false,
  };
}

function outlineOf(
  parsed: ParseResult,
  text: string,
  lineAt: (offset: number) => number,
): ScriptOutline {
  const inTree = findInTree(parsed, text);
  // A name that is exported twice, as overloads are, counts where it comes first.
  const exports = new Map<string, Export>();
  for (const { name, kind, start, from } of [...exportsInRecord(parsed, text), ...inTree.exports]) {
    const key = from === undefined ? name : `${name} ${from}`;
    if (!exports.has(key)) exports.set(key, { name, kind, line: lineAt(start) });
  }
  const imports = [...importsInRecord(parsed.module, text), ...inTree.imports];
  return {
    imports: [...new Map(imports.map((one) => [one.start, one])).values()]
      .sort((a, b) => a.start - b.start)
      .map(({ start, specifier, kind, required = false }) => ({
        specifier,
        kind,
        required,
        line: lineAt(start),
      })),
    exports: [...exports.values()],
    shared: null,
  };
}

export async function outline(
  text: string,
  extension: string,
): Promise<Result<ScriptOutline, ReadProblem>> {
  if (text.length > MAX_CHARACTERS)
    return err({ code: 'FILE_TOO_LARGE', message: 'the file is over the limit of 4 MB for code' });
  const lineAt = lineFinder(text);
  parse ??= await loadParser();
  const parsed = parse('', text, optionsFor(extension));
  // After a slip such as a misplaced `return` the parser goes on. When it gives up, the tree is empty.
  if (parsed.errors.length > 0 && parsed.program.body.length === 0) {
    const isFlow = parsed.comments.some(({ value }) => /@flow\b/.test(value));
    return err({
      code: 'BAD_SYNTAX',
      message: isFlow ? 'Flow types are not read' : 'the code cannot be parsed',
      line: lineAt(parsed.errors.at(-1)?.labels[0]?.start ?? 0),
    });
  }
  return ok(outlineOf(parsed, text, lineAt));
}
