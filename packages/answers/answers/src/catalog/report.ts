import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const report = defineAnswer({
  name: 'report',
  description: 'Write one offline HTML page on which to explore the repository',
  details: 'The page loads nothing from the network, so it can be mailed or kept by a CI job.',
  examples: [['Of another folder', '$0 report -C ../shop -o shop.html']],
  input: {
    title: {
      type: 'text',
      flag: '--title',
      help: "<text> Its heading, in place of the root project's name",
    },
    toolVersion: { type: 'text', required: true },
    time: { type: 'date' },
  },
  needs: [...new Set([...NEEDS.report, ...NEEDS.vulns]), 'gaps'],
  readsAdvisories: true,
  load: () => import('../ask/report'),
});
