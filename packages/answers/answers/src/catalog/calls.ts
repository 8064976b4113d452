import { defineAnswer } from './define-answer';
import { SYMBOL_INPUT } from './symbol-input';

export const calls = defineAnswer({
  name: 'calls',
  description: 'Show who calls a function, or what it calls',
  examples: [
    ['Its callers, and theirs', '$0 calls Cart.total --depth 2'],
    ['What it calls', '$0 calls checkout --callees'],
    ['How one reaches another', '$0 calls main --to sendMail'],
  ],
  toolDescription:
    'The callers of a function as a tree, or with callees what it calls, or with to the shortest chain of calls from it to another function.',
  input: {
    symbol: SYMBOL_INPUT,
    callees: {
      type: 'boolean',
      flag: '--callees',
      help: 'Give what it calls, in place of its callers',
    },
    depth: {
      type: 'count',
      flag: '--depth',
      help: '<n> How many levels to follow; 1 by default',
      tool: { max: 10 },
    },
    to: {
      type: 'text',
      flag: '--to',
      help: '<symbol> Give the shortest chain of calls that leads to this',
    },
  },
  needs: ['symbols'],
  load: () => import('../ask/calls'),
});
