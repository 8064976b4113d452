import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { CALLS } from './calls';
import { DECLARATIONS } from './declarations';
import { EXPRESSIONS } from './expressions';
import { MEMBERS } from './members';
import { mend } from './mend';
import { NAMESPACES } from './namespaces';
import { PATTERNS } from './patterns';
import { REWRITES } from './rewrites';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

export const read: SymbolReading['read'] = treeReader(
  'c-sharp',
  { scoping: 'ordered', hasImplicitReceiver: true },
  {
    ...NAMESPACES,
    ...DECLARATIONS,
    ...MEMBERS,
    ...STATEMENTS,
    ...PATTERNS,
    ...EXPRESSIONS,
    ...CALLS,
    ...TYPES,
  },
  { mend, rewrites: REWRITES },
);
