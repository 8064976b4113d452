import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const brief = defineAnswer({
  name: 'brief',
  description: 'Brief a coding agent in Markdown, within a budget of tokens',
  details:
    'A token is estimated at 3 bytes. A written block leaves out ranks, signatures and counts, so that ordinary edits do not change it.',
  examples: [
    ['One project, briefly', '$0 brief --for packages/api --tokens 500'],
    ['Keep a block in AGENTS.md', '$0 brief --write AGENTS.md'],
    ['Fail CI if that block is out of date', '$0 brief --write AGENTS.md --check'],
  ],
  toolDescription:
    'Start here: what this repository is for, the commands that build, check and test it, its layout, its main signatures and its owners.',
  input: {
    path: {
      type: 'path',
      flag: '--for',
      help: '<path> Narrow it to the project that holds this path',
    },
    tokens: {
      type: 'count',
      flag: '--tokens',
      help: '<n> The budget; 2000 by default',
      tool: { min: 100, max: 20_000 },
    },
    isStable: { type: 'boolean', tool: false },
  },
  needs: [...NEEDS.brief, 'gaps'],
  load: () => import('../ask/brief'),
});
