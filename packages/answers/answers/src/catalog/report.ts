import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const report = defineAnswer({
  name: 'report',
  description: 'Write one self-contained HTML page about the repository',
  details: 'The page loads nothing from the network, so it can be mailed or kept by a CI job.',
  examples: [['Of another folder', '$0 report -C ../shop -o shop.html']],
  input: {
    title: {
      type: 'text',
      flag: '--title',
      help: "<text> Its heading, in place of the root project's name",
    },
    toolVersion: { type: 'text', required: true },
  },
  needs: [...NEEDS.report, 'gaps'],
  load: () => import('../ask/report'),
});
