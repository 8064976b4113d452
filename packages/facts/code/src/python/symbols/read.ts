import { ok } from '@codegenie/errors';
import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { outline } from '../outline';
import { ASSIGNMENTS } from './assignments';
import { DEFINITIONS } from './definitions';
import { EXPRESSIONS } from './expressions';
import { IMPORTS } from './imports';
import { PATTERNS } from './patterns';
import { REWRITES } from './rewrites';
import { STATEMENTS } from './statements';

const readTree = treeReader(
  'python',
  { scoping: 'assigned', hasImplicitReceiver: false },
  {
    ...IMPORTS,
    ...DEFINITIONS,
    ...ASSIGNMENTS,
    ...PATTERNS,
    ...STATEMENTS,
    ...EXPRESSIONS,
    module(walker, node): undefined {
      if (walker.isLibrary) walker.file.name = /\w+/.exec(walker.text)?.[0] ?? '';
      walker.visitAll(node.children);
    },
  },
  { rewrites: REWRITES },
);

export const read: SymbolReading['read'] = async (text, extension) => {
  const symbols = await readTree(text, extension);
  if (!symbols.ok) return symbols;
  const outlined = outline(text);
  const shared = outlined.ok ? outlined.value.shared : { steps: [], hasRelative: false };
  return ok({ ...symbols.value, shared });
};
