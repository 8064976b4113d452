import { ok } from '@codegenie/errors';
import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { outline, type Scope } from '../outline';
import { ATTRIBUTES } from './attributes';
import { EXPRESSIONS } from './expressions';
import { FUNCTIONS } from './functions';
import { ITEMS } from './items';
import { MACROS } from './macros';
import { MODULES } from './modules';
import { PATTERNS } from './patterns';
import { REWRITES } from './rewrites';
import { TYPES } from './types';

const readTree = treeReader(
  'rust',
  { scoping: 'ordered', hasImplicitReceiver: false },
  {
    ...MODULES,
    ...ATTRIBUTES,
    ...ITEMS,
    ...FUNCTIONS,
    ...PATTERNS,
    ...EXPRESSIONS,
    ...MACROS,
    ...TYPES,
  },
  {
    // The grammar takes the name of the macro `str!` for the type.
    mend: (source) => ({ code: source.replace(/\bstr!/g, '_tr!'), source }),
    rewrites: REWRITES,
  },
);

/** Only these shape the module tree, so no other edit makes imports be linked again. */
function modulesOf(scope: Scope | undefined): Scope {
  const modules = (scope?.modules ?? []).map((one) => ({
    ...one,
    line: 0,
    body: one.body && modulesOf(one.body),
  }));
  return { modules, uses: [], items: [] };
}

export const read: SymbolReading['read'] = async (text, extension) => {
  const symbols = await readTree(text, extension);
  if (!symbols.ok) return symbols;
  const outlined = outline(text);
  const shared = modulesOf(outlined.ok ? outlined.value.shared : undefined);
  return ok({ ...symbols.value, shared });
};
