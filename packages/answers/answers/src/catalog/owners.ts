import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const owners = defineAnswer({
  name: 'owners',
  description: 'Name the owners of files, and the rule that decided',
  examples: [['Of a file, and of all in a folder', '$0 owners src/cart.ts docs']],
  toolDescription: 'The owners of files or folders, and the CODEOWNERS rule that decided.',
  input: { files: { type: 'paths', required: true, argument: 'file' } },
  needs: NEEDS.owners,
  load: () => import('../ask/owners'),
});
