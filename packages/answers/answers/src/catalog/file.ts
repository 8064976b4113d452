import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const file = defineAnswer({
  name: 'file',
  description: "Show a file's project, owners, imports, importers, tests and commands",
  examples: [['Before editing a file', '$0 file src/cart.ts']],
  toolDescription:
    "Before editing a file: its project's commands, its owners, exports and imports, who imports it, and which tests reach it.",
  input: { path: { type: 'path', required: true, argument: 'path' } },
  needs: [...NEEDS.file, 'gaps'],
  load: () => import('../ask/file'),
});
