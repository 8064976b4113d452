import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const impact = defineAnswer({
  name: 'impact',
  description: 'List what a change reaches: files, projects, tests and owners',
  details: 'It errs towards more, and says where it is blind.',
  examples: [
    ['Of one file', '$0 impact src/cart.ts'],
    [
      'Run only the tests that a branch needs',
      '$0 impact --since main --format paths | xargs -r npx vitest run',
    ],
  ],
  toolDescription:
    'After editing: the files and projects that a change reaches, the tests to run with their commands, and the owners to ask. Without arguments, it takes all uncommitted changes.',
  input: {
    files: { type: 'paths', argument: 'file' },
    since: {
      type: 'text',
      flag: '--since',
      help: '<ref> Take all that differs from the merge base with this ref',
    },
    format: {
      type: ['text', 'paths'],
      flag: '--format',
      help: '<text|paths> With paths, print only the test files, one to a line',
      tool: false,
    },
  },
  needs: [...NEEDS.impact, 'gaps'],
  isForMachines: ({ format }) => format === 'paths',
  load: () => import('../ask/impact'),
});
