import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const where = defineAnswer({
  name: 'where',
  description: 'Find where a name is exported',
  examples: [['Find a function', '$0 where createServer']],
  toolDescription:
    'The file and line that export a function, class, type or constant, by its exact name.',
  input: { symbol: { type: 'text', required: true, argument: 'symbol' } },
  needs: [...NEEDS.where, 'gaps'],
  load: () => import('../ask/where'),
});
