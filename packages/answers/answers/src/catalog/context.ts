import { defineAnswer } from './define-answer';

export const context = defineAnswer({
  name: 'context',
  description: 'Give the code to read for a task, within a budget of tokens',
  details:
    'It ranks definitions by their words and by who calls them, and uses no model. A token is estimated at 3 bytes.',
  examples: [
    ['From a few words', '$0 context retry failed uploads'],
    ['From names, briefly', '$0 context Cart.total applyDiscount --tokens 1500'],
  ],
  toolDescription:
    'Before a task: from a few words or names, the best-matching definitions with their source, their callers and callees, and their tests. One call in place of several searches and reads.',
  input: {
    query: {
      type: 'words',
      required: true,
      argument: 'word',
      help: 'What the task is about: words, names, or both',
    },
    tokens: {
      type: 'count',
      flag: '--tokens',
      help: '<n> The budget; 4000 by default',
      tool: { min: 200, max: 20_000 },
    },
  },
  needs: ['build_system', 'ci', 'symbols', 'test_inventory'],
  load: () => import('../ask/context'),
});
