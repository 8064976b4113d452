import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const why = defineAnswer({
  name: 'why',
  description: 'Explain why a package is here, and who imports it',
  examples: [
    ['Every version, with the shortest chains to it', '$0 why lodash'],
    ['Only some versions', "$0 why 'lodash@<4.17.21'"],
  ],
  toolDescription:
    'Every version of a third-party package here, whether it ships or is dev only, what pulls it in, and the source files that import it.',
  input: {
    package: {
      type: 'text',
      required: true,
      argument: 'package[@range]',
      help: 'A name, or name@range',
    },
  },
  needs: [...NEEDS.why, 'gaps'],
  readsAdvisories: true,
  load: () => import('../ask/why'),
});
