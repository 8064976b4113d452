import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader } from '../../syntax/walker';
import { CALLS } from './calls';
import { withoutConditionals } from './conditionals';
import { DECLARATIONS } from './declarations';
import { EXPRESSIONS } from './expressions';
import { MEMBERS } from './members';
import { NAMESPACES } from './namespaces';
import { PATTERNS } from './patterns';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

/** The grammar knows neither a script's `#:` lines, nor `params` before a collection that is no array. */
const UNKNOWN_SYNTAX = /^#:.*|\bparams(?= [\w.]{1,100}<[^()\n]{1,200}> \w{1,100}\s{0,100}\))/gm;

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
  (text, walker) => ({
    code: withoutConditionals(text, walker).replace(UNKNOWN_SYNTAX, (found) =>
      ' '.repeat(found.length),
    ),
  }),
);
