import { ok } from '@codegenie/errors';
import { textFormat } from '../format';
import type { Scope } from '../model';
import { MANIFESTS } from './files';
import { entriesOf, namesIn, type Literal, type Names } from './literals';
import { conditionOf, parseRequirement, type Listed } from './requirement';
import type { SetupCfg } from './setup-cfg';
import { isWord, sourceTree, type Token } from './source-tree';
import type { Stated } from './toml-requirements';

export type SetupPy = Omit<SetupCfg, 'isProject' | 'namedFiles'>;

const MOST_EXTRAS = 200;

/** A string holds one requirement on each line. */
function linesOf(literal: Literal | undefined): readonly Stated[] {
  if (literal?.kind === 'list') return literal.items;
  if (literal?.kind !== 'string') return [];
  const { value, line } = literal.stated;
  return value.split('\n').map((one, index) => ({ value: one, line: line + index }));
}

function requirementsIn(
  literal: Literal | undefined,
  scope: Scope,
  group: string | null,
): Listed[] {
  return linesOf(literal)
    .flatMap(({ value, line }) => parseRequirement(value.split(/\s#/, 1).join(''), line) ?? [])
    .map((requirement) => ({ ...requirement, scope, group }));
}

/** A key is `extra`, `extra:marker`, or `:marker` for what is always needed where the marker holds. */
function extrasIn(literal: Literal | undefined): Listed[] {
  const entries = literal?.kind === 'dict' ? [...literal.entries] : [];
  return entries.slice(0, MOST_EXTRAS).flatMap(([key, list]) => {
    const [extra = '', marker] = key.split(':', 2);
    return requirementsIn(list, extra ? 'optional' : 'runtime', extra || null).map((one) => ({
      ...one,
      condition: one.condition ?? conditionOf(marker),
    }));
  });
}

function argumentsIn(source: readonly Token[]): Names {
  const call = source.findLast(
    ({ kind, text }, at) =>
      kind === 'group' &&
      text === '(' &&
      isWord(source[at - 1], 'setup') &&
      !isWord(source[at - 2], 'def'),
  );
  return call ? entriesOf(call, namesIn(source)) : new Map();
}

/** The literal arguments of the call to `setup`. Nothing is run. */
export const setupPy = textFormat<SetupPy>('setup-py', MANIFESTS['setup-py'], (text) => {
  const source = sourceTree(text);
  if (!source.ok) return source;
  const given = argumentsIn(source.value);
  const stated = (key: string): Stated[] => {
    const literal = given.get(key);
    return literal?.kind === 'string' && literal.stated.value !== '' ? [literal.stated] : [];
  };
  return ok({
    name: stated('name')[0]?.value ?? null,
    version: stated('version')[0]?.value ?? null,
    python: stated('python_requires'),
    requirements: [
      ...requirementsIn(given.get('install_requires'), 'runtime', null),
      ...requirementsIn(given.get('tests_require'), 'dev', null),
      ...extrasIn(given.get('extras_require')),
    ],
  });
});
