import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';
import { SYMBOL_INPUT } from './symbol-input';

export const where = defineAnswer({
  name: 'where',
  description: 'Find where a name is defined',
  examples: [
    ['Find a function', '$0 where createServer'],
    ['Read a method', '$0 where Cart.total --source'],
  ],
  toolDescription:
    'Where a function, method, class, type, field or constant is defined, private ones too: its place, signature, documentation, and what it extends or overrides. With source, its code. Use it in place of a text search for a definition.',
  input: {
    symbol: SYMBOL_INPUT,
    source: { type: 'boolean', flag: '--source', help: 'Give its code too' },
  },
  needs: [...NEEDS.where, 'symbols'],
  load: () => import('../ask/where'),
});
