import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { Export, ImportRow } from '../facts';
import { MOST_PARTS } from '../resolution';
import { dottedName, isName, scan, type Token } from '../scanner';
import { exportsOf } from './exports';
import { LEXICON, quotedName } from './lexicon';
import { splitAt, statementsOf, type Statement } from './statements';

/** `names` are those of `from … import`, any of which may be a submodule. */
export type PythonImport = Pick<ImportRow, 'specifier' | 'kind' | 'line'> & { names: string[] };
export type PythonOutline = {
  exports: Export[];
  imports: PythonImport[];
  /** Imports show which folders are packages. `steps` has each `a/b` where an absolute one goes from `a` to `b`. */
  shared: { steps: string[]; hasRelative: boolean };
};

function importsOf({ tokens: all, isTypeOnly }: Statement): PythonImport[] {
  const tokens = all[0]?.text === 'lazy' ? all.slice(1) : all;
  const [first] = tokens;
  if (first?.text !== 'import' && first?.text !== 'from') return [];
  const line = first.line;
  const kind = isTypeOnly ? 'type' : 'static';
  const keyword = tokens.findIndex(({ text }) => text === 'import');
  const listed = tokens.slice(keyword + 1).filter(({ text }) => text !== '(');
  const names = splitAt(',', listed)
    .map((part) => dottedName(part, 0).slice(0, MOST_PARTS).join('.'))
    .filter((name) => name !== '');
  if (keyword === 0) return names.map((specifier) => ({ specifier, kind, line, names: [] }));
  const words = tokens.slice(1, Math.max(1, keyword)).map(({ text }) => text);
  const isModule =
    words.length <= MOST_PARTS && words.every((word) => word === '.' || isName(word));
  return isModule && words.length > 0 ? [{ specifier: words.join(''), kind, line, names }] : [];
}

/** The module that the arguments from `start` on name, unless it is computed. */
function argumentAt(tokens: readonly Token[], start: number): string | null {
  const at = tokens[start + 1]?.text === '=' ? start + 2 : start;
  const name = quotedName(tokens[at]);
  if (name === undefined || !/^[,)]$/.test(tokens[at + 1]?.text ?? '')) return null;
  if (!name.startsWith('.')) return name;
  const anchorAt = tokens[at + 3]?.text === '=' ? at + 4 : at + 2;
  if (!/^[,)]$/.test(tokens[anchorAt + 1]?.text ?? '')) return null;
  if (/^__(?:package|name)__$/.test(tokens[anchorAt]?.text ?? '')) return name;
  const anchor = quotedName(tokens[anchorAt]);
  return anchor === undefined || name.startsWith('..') ? null : anchor + name;
}

function callsOf({ tokens }: Statement, isBare: boolean): PythonImport[] {
  return tokens.flatMap(({ text, line }, at): PythonImport[] => {
    if ((text !== 'import_module' && text !== '__import__') || tokens[at + 1]?.text !== '(')
      return [];
    const before = tokens[at - 1]?.text;
    const isImport =
      before === '.'
        ? /^(?:importlib|builtins)$/.test(tokens[at - 2]?.text ?? '')
        : before !== 'def' && (isBare || text === '__import__');
    if (!isImport) return [];
    return [{ specifier: argumentAt(tokens, at + 2), kind: 'dynamic', line, names: [] }];
  });
}

/** pytest imports the modules in `pytest_plugins = […]`. */
function pluginsOf({ tokens }: Statement): PythonImport[] {
  if (tokens[0]?.text !== 'pytest_plugins') return [];
  return tokens.flatMap((token): PythonImport | [] => {
    const specifier = quotedName(token);
    return specifier ? { specifier, kind: 'dynamic', line: token.line, names: [] } : [];
  });
}

function sharedBy(imports: readonly PythonImport[]): PythonOutline['shared'] {
  const steps = new Set<string>();
  for (const { specifier, names } of imports) {
    if (specifier === null || specifier.startsWith('.')) continue;
    const parts = specifier.split('.');
    parts.slice(1).forEach((part, at) => steps.add(`${parts[at] ?? ''}/${part}`));
    for (const name of names) steps.add(`${parts.at(-1) ?? ''}/${name}`);
  }
  const hasRelative = imports.some(({ specifier }) => specifier?.startsWith('.'));
  return { steps: [...steps], hasRelative };
}

export function outline(source: string): Result<PythonOutline, ReadProblem> {
  const mayCall = /import_module|__import__/.test(source);
  // `__all__.extend([…])` and nested targets go two deep. Only a call can be deeper.
  const scanned = scan(source, LEXICON, mayCall ? Infinity : 2);
  if (!scanned.ok) return scanned;
  const statements = statementsOf(scanned.value);
  const stated = statements.flatMap(importsOf);
  const isBare = stated.some(
    ({ specifier, names }) => specifier === 'importlib' && names.includes('import_module'),
  );
  const called = mayCall ? statements.flatMap((statement) => callsOf(statement, isBare)) : [];
  const imports = [...stated, ...called, ...statements.flatMap(pluginsOf)];
  return ok({ exports: exportsOf(statements), imports, shared: sharedBy(imports) });
}
