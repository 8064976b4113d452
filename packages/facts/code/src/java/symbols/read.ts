import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { DECLARATIONS } from './declarations';
import { EXPRESSIONS } from './expressions';
import { REWRITES } from './rewrites';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

export const read: SymbolReading['read'] = treeReader(
  'java',
  { scoping: 'ordered', hasImplicitReceiver: true, separatesMethods: true },
  { ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS, ...TYPES },
  { rewrites: REWRITES },
);
