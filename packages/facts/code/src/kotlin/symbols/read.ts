import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { CALLS } from './calls';
import { CLASSES } from './classes';
import { EXPRESSIONS } from './expressions';
import { IMPORTS } from './imports';
import { MEMBERS } from './members';
import { breakBeforeBraces, mend } from './mend';
import { sourceFile } from './misparsed';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

export const read: SymbolReading['read'] = treeReader(
  'kotlin',
  { scoping: 'ordered', hasImplicitReceiver: true, separatesMethods: true },
  {
    ...IMPORTS,
    ...CLASSES,
    ...MEMBERS,
    ...STATEMENTS,
    ...EXPRESSIONS,
    ...CALLS,
    ...TYPES,
    source_file: sourceFile,
  },
  { mend, rewrites: [breakBeforeBraces] },
);
