import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { CALLS } from './calls';
import { DECLARATIONS } from './declarations';
import { EXPRESSIONS } from './expressions';
import { METHODS } from './methods';
import { REWRITES } from './rewrites';
import { VARIABLES } from './variables';

export const read: SymbolReading['read'] = treeReader(
  'ruby',
  { scoping: 'assigned', hasImplicitReceiver: true },
  { ...DECLARATIONS, ...METHODS, ...CALLS, ...VARIABLES, ...EXPRESSIONS },
  { rewrites: REWRITES },
);
