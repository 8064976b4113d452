// From what a user typed to the definitions that it can mean.
import {
  cite,
  filesNamed,
  NotKnownError,
  notFound,
  section,
  type Knowledge,
  type Section,
} from '@codegenie/answer-kit';
import { CodegenieError, nearest } from '@codegenie/errors';
import { sortedBy } from '@codegenie/probes/facts';
import type { Definition, Symbols } from '@codegenie/symbols';
import { roleIn } from '../role';
import { definitionInMacro } from './macro-definitions';
import { symbolGaps } from './open';

/** `src/cart.ts:12`, `src/cart.ts:total` or `src/cart.ts:12:total`. */
const PLACE = /^(.+\.\w+):(?!:)(?:(\d+)(?::\d+)?)?:?(.*)$/;
const TEST_PATH = /(?:^|\/)(?:tests?|__tests__|specs?)\/|[._-](?:test|spec)\.|(?:^|\/)test_/;
const SHOWN_CANDIDATES = 30;

/** A name that can mean several definitions gets these in place of an answer. */
export type Ambiguous = { readonly symbol: string; readonly candidates: readonly Definition[] };

export function likeliestFirst(definitions: readonly Definition[]): Definition[] {
  return sortedBy(definitions, ({ role, file, kind, exported, line }) => [
    Number(role !== 'main'),
    Number(TEST_PATH.test(file)),
    Number(kind === 'field' || kind === 'variable'),
    Number(!exported),
    file,
    line,
  ]);
}

export function refuseUnread(knowledge: Knowledge, file: string): never {
  const role = roleIn(knowledge, file);
  const hint =
    role === 'main' || role === 'example'
      ? 'it is minified, cannot be parsed, or is in a language that is not read'
      : `its role is ${role}; list it under "roles.main" in .codegenie/config.yaml to have it read`;
  const gaps = symbolGaps(knowledge, { files: [file], touched: [file] });
  const message = `the symbols of ${file} are not read`;
  throw gaps.length > 0
    ? new NotKnownError(message, hint, gaps)
    : new CodegenieError('NOT_FOUND', message, hint);
}

function atPlace(
  knowledge: Knowledge,
  symbols: Symbols,
  path: string,
  line: number | undefined,
  name: string,
): Definition[] {
  const [file = path] = filesNamed(knowledge, [path]);
  if (!symbols.files.includes(file)) refuseUnread(knowledge, file);
  const all = symbols.definedIn(file);
  // A constructor can have its type's name, and is then told from it only by its line.
  const constructors = all.filter(
    (one) => one.kind === 'constructor' && one.line === line && one.name === name,
  );
  const named = name === '' ? all : [...new Set([...symbols.named(name, file), ...constructors])];
  const found = named.filter((one) => line === undefined || one.line === line);
  // Of a function and the parameters that it makes into fields, the function is meant.
  const outermost = found.filter((one) => !found.some((other) => other === symbols.parentOf(one)));
  if (outermost.length > 0) return outermost;
  const around = all.findLast(
    (one) => line !== undefined && one.first_line <= line && line <= one.last_line,
  );
  const message = `${cite({ file, line })} names no definition${name === '' ? '' : ` "${name}"`}`;
  const hint = around
    ? `it is inside ${around.qualified_name}, which is ${cite(around)}`
    : `run "codegenie outline ${file}"`;
  const gaps = symbolGaps(knowledge, { files: [file], touched: [file] }).filter(
    (gap) => gap.file === file,
  );
  throw gaps.length > 0
    ? new NotKnownError(message, hint, gaps)
    : new CodegenieError('NOT_FOUND', message, hint);
}

/** Empty if a name means nothing. A place that names no definition is an error. */
export function lookUp(knowledge: Knowledge, symbols: Symbols, typed: string): Definition[] {
  if (typed.trim() === '')
    throw new CodegenieError(
      'BAD_USAGE',
      'the symbol is empty',
      'give a name, Type.name or file:line',
    );
  const [, path, line, name = ''] = PLACE.exec(typed) ?? [];
  const isPlace = path !== undefined && (line !== undefined || name !== '');
  const named = symbols.named(typed);
  if (named.length > 0 || !isPlace) return likeliestFirst(named);
  return atPlace(knowledge, symbols, path, line === undefined ? undefined : Number(line), name);
}

/** `Cart.total`, `Cart::total` and `Cart#total` all give `Cart` and `total`. */
export function partsOf(typed: string): { type: string | undefined; name: string } {
  const parts = typed.split(/\.|::|#/);
  return { type: parts.at(-2), name: parts.at(-1) ?? typed };
}

function guessFor(symbols: Symbols, typed: string): string | undefined {
  const last = partsOf(typed).name;
  const [namesake] = last === typed ? [] : likeliestFirst(symbols.named(last));
  if (namesake) return namesake.qualified_name;
  const names = [...symbols.names()];
  const lower = last.toLowerCase();
  const longer = sortedBy(
    names.filter((name) => lower.length > 3 && name.toLowerCase().includes(lower)),
    (name) => [name.length, name],
  );
  const guesses = [...new Set([nearest(last, names) ?? [], longer].flat())].slice(0, 3);
  return guesses.length > 0 ? guesses.join('", "') : undefined;
}

/** Finding nothing is a "no" only if there are no gaps in which it could be. */
export function undefinedName(
  knowledge: Knowledge & { readonly root: string },
  symbols: Symbols,
  typed: string,
): CodegenieError {
  const error = notFound(
    'definition',
    typed,
    guessFor(symbols, typed),
    'local variables, vendored code and fixtures that nothing imports are not searched',
  );
  const { name } = partsOf(typed);
  const gaps = symbolGaps(knowledge, { touched: symbols.mentioning(name) });
  const inMacro = gaps.length === 0 && definitionInMacro(knowledge.root, symbols, name);
  if (inMacro)
    return new NotKnownError(
      `it is not known whether "${typed}" is defined: a macro may define it, at ${cite(inMacro)}`,
      `macros are not expanded; run "codegenie refs ${name}" for its possible uses`,
      gaps,
    );
  const doubt = `it is not known whether "${typed}" is defined: no file that could be read defines it`;
  return gaps.length === 0 ? error : new NotKnownError(doubt, error.hint, gaps);
}

export function describeAmbiguous({ symbol, candidates }: Ambiguous): Section[] {
  const places = candidates.map(cite);
  return section(
    `"${symbol}" can mean ${candidates.length} definitions. Ask again with one of these places`,
    candidates.map((one) => {
      const isShared = places.indexOf(cite(one)) !== places.lastIndexOf(cite(one));
      return [isShared ? `${cite(one)}:${one.name}` : cite(one), one.qualified_name, one.signature];
    }),
    SHOWN_CANDIDATES,
  );
}

export function headingOf(definition: Definition): string {
  return `${definition.kind} ${definition.qualified_name}, ${cite(definition)}`;
}
