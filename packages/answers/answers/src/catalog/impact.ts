import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const impact = defineAnswer({
  name: 'impact',
  description: 'List what a change reaches: files, projects, tests and owners',
  details:
    'The likeliest tests come first. Where it is blind, it lists every test that could be affected, and says why.',
  examples: [
    ['Of one file', '$0 impact src/cart.ts'],
    ['A quick first run', '$0 impact --since HEAD --top 5'],
    ['Run only the tests that a branch needs', '$0 impact --since main --format commands | sh -e'],
  ],
  toolDescription:
    'After editing: the tests to run, likeliest first, with their reasons and commands; then the files and projects that the change reaches, and the owners to ask. Without arguments, it takes all uncommitted changes.',
  input: {
    files: { type: 'paths', argument: 'file' },
    since: {
      type: 'text',
      flag: '--since',
      help: '<ref> Take all that differs from the merge base with this ref',
    },
    top: { type: 'count', flag: '--top', help: '<n> Give only this many of the likeliest tests' },
    wide: {
      type: 'boolean',
      flag: '--wide',
      help: 'Add all other tests of the projects that are reached, and of their dependents',
    },
    format: {
      type: ['text', 'paths', 'commands', 'markdown'],
      flag: '--format',
      help: '<text|paths|commands|markdown> Paths and commands come one to a line, for a pipe',
      tool: false,
    },
  },
  needs: [...NEEDS.impact, 'gaps'],
  isForMachines: ({ format }) => format === 'paths' || format === 'commands',
  load: () => import('../ask/impact'),
});
