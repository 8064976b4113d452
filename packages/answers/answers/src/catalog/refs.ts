import { defineAnswer } from './define-answer';
import { SYMBOL_INPUT } from './symbol-input';

export const refs = defineAnswer({
  name: 'refs',
  description: 'List the uses of a definition',
  details:
    'Each use is exact, or possible where the type of its receiver does not decide. A name that can mean several definitions lists them.',
  examples: [
    ['By name', '$0 refs Cart.total'],
    ['By the line of its name', '$0 refs src/cart.ts:12'],
    ['Of something from a package', '$0 refs lodash.merge'],
  ],
  toolDescription:
    'Every use of a definition, resolved through imports and types, with the text of each line. Each is exact or possible. Call it before renaming or changing a signature, in place of a text search.',
  input: {
    symbol: SYMBOL_INPUT,
  },
  needs: ['symbols'],
  load: () => import('../ask/refs'),
});
