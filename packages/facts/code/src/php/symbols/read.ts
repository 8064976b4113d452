import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { DECLARATIONS } from './declarations';
import { EXPRESSIONS } from './expressions';
import { FUNCTIONS } from './functions';
import { NAMES } from './names';
import { REWRITES } from './rewrites';
import { STATEMENTS } from './statements';
import { TEMPLATES } from './templates';

export const read: SymbolReading['read'] = treeReader(
  'php',
  { scoping: 'assigned', hasImplicitReceiver: false },
  { ...NAMES, ...DECLARATIONS, ...FUNCTIONS, ...STATEMENTS, ...EXPRESSIONS, ...TEMPLATES },
  { rewrites: REWRITES },
);
