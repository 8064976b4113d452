import type { SymbolReading } from '../../symbols/symbol-language';
import { treeReader, type Mended, type Walker } from '../../syntax/walker';
import { ALIASES } from './aliases';
import { CLASSES } from './classes';
import { stateOf } from './context';
import { DECLARATIONS } from './declarations';
import { readDirective } from './directives';
import { EXPRESSIONS } from './expressions';
import { NAMESPACES } from './namespaces';
import { OFFSETS } from './offsets';
import { preprocess } from './preprocess';
import { REWRITES } from './rewrites';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

function mend(text: string, walker: Walker, extension: string): Mended {
  stateOf(walker).isHeader = !/^\.c(?:c|pp|xx)?$/.test(extension);
  const { code, directives, skipped } = preprocess(text, extension === '.c');
  for (const directive of directives) readDirective(walker, directive);
  for (const { name, at, isCall } of skipped) walker.loose(name, at, isCall ? 'call' : 'read');
  return { code };
}

export const read: SymbolReading['read'] = treeReader(
  'cpp',
  { scoping: 'ordered', hasImplicitReceiver: true },
  {
    ...NAMESPACES,
    ...CLASSES,
    ...DECLARATIONS,
    ...ALIASES,
    ...STATEMENTS,
    ...TYPES,
    ...EXPRESSIONS,
    ...OFFSETS,
  },
  { mend, rewrites: REWRITES },
);
