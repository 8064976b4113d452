import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { ParseResult } from 'oxc-parser';
import type { Export, ImportRow } from '../facts';
import { importsInComments } from './comments';
import { COMPONENT_EXTENSIONS, componentOf, type Component } from './components';
import type { Found } from './found';
import { exportsInRecord, importsInRecord } from './module-record';
import { lineFinder } from './offsets';
import { loadParser, optionsFor } from './parser';
import { statedAliases, type Alias } from './stated-aliases';
import { findInTree } from './syntax-tree';

export type Import = Pick<ImportRow, 'specifier' | 'kind' | 'line'> & {
  /** A package may offer `require` other files than `import`. */
  readonly required: boolean;
};
export type ScriptOutline = {
  readonly imports: Import[];
  readonly exports: Export[];
  /** Null unless the file is a config. */
  readonly shared: Alias[] | null;
};

/** The parser writes out a tree of some 20 times the size of the text. */
const MAX_CHARACTERS = 4 * 2 ** 20;

function findIn(parsed: ParseResult, code: string, isTyped: boolean): Found {
  const inTree = findInTree(parsed, code);
  return {
    imports: [
      ...importsInRecord(parsed.module, code),
      ...inTree.imports,
      ...importsInComments(parsed.comments, isTyped),
    ],
    exports: [...exportsInRecord(parsed, code), ...inTree.exports],
  };
}

/** A component is its file's default export. */
function withMarkup({ imports, exports }: Found, component: Component): Found {
  return {
    imports: [...imports, ...component.imports],
    exports: [
      ...exports.filter(({ start }) => component.canExportAt(start)),
      { name: 'default', kind: 'default', start: 0 },
    ],
  };
}

function outlineOf(
  found: Found,
  lineAt: (offset: number) => number,
  shared: ScriptOutline['shared'],
): ScriptOutline {
  // A name that is exported twice, as overloads are, counts where it comes first.
  const exports = new Map<string, Export>();
  for (const { name, kind, start, from } of found.exports) {
    const key = from === undefined ? name : `${name} ${from}`;
    if (!exports.has(key)) exports.set(key, { name, kind, line: lineAt(start) });
  }
  return {
    imports: [...new Map(found.imports.map((one) => [one.start, one])).values()]
      .sort((a, b) => a.start - b.start)
      .map(({ start, specifier, kind, required = false }) => ({
        specifier,
        kind,
        required,
        line: lineAt(start),
      })),
    exports: [...exports.values()],
    shared,
  };
}

export async function outline(
  text: string,
  extension: string,
): Promise<Result<ScriptOutline, ReadProblem>> {
  if (text.length > MAX_CHARACTERS)
    return err({ code: 'FILE_TOO_LARGE', message: 'the file is over the limit of 4 MB for code' });
  const lineAt = lineFinder(text);
  const component = COMPONENT_EXTENSIONS.includes(extension) && componentOf(text, extension);
  const code = component ? component.code : text;
  const options = optionsFor(component ? component.extension : extension);
  const isTyped = options.lang !== 'jsx';
  const parse = await loadParser();
  const parsed = parse('', code, options);
  // After a slip such as a misplaced `return` the parser goes on. When it gives up, the tree is empty.
  const gaveUp = parsed.errors.length > 0 && parsed.program.body.length === 0;
  let found: Found | number = gaveUp ? 0 : findIn(parsed, code, isTyped);
  if (gaveUp && !isTyped) found = (await import('./flow')).findInFlow(code);
  if (typeof found === 'number') {
    const line = lineAt(Math.max(found, parsed.errors.at(-1)?.labels[0]?.start ?? 0));
    return err({ code: 'BAD_SYNTAX', message: 'the code cannot be parsed', line });
  }
  const aliases = extension.startsWith('.config.') ? statedAliases(parsed, code) : null;
  return ok(outlineOf(component ? withMarkup(found, component) : found, lineAt, aliases));
}
