import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

const REF = { type: 'text', argument: 'ref', help: 'A branch, a tag or a commit' } as const;

export const diff = defineAnswer({
  name: 'diff',
  description: 'List what changed in the facts: packages, runtimes, images, ports, CI and owners',
  details:
    'It compares one commit with another, or with the work tree. As in git, a..b is a and b, and a...b starts where they parted. Lines that only moved are not changes.',
  examples: [
    ['What the work tree changes', '$0 diff HEAD'],
    ['What the last commit changed', '$0 diff HEAD~1..HEAD'],
    ['A comment for a pull request', '$0 diff origin/main...HEAD --format markdown'],
  ],
  toolDescription:
    'What changed in packages, runtimes, images, ports, CI jobs and owners between two commits, or between one and the work tree.',
  input: {
    from: { ...REF, required: true, help: `${REF.help}, or a range: a..b or a...b` },
    to: REF,
    all: {
      type: 'boolean',
      flag: '--all',
      help: 'Include examples, fixtures and vendored code',
      tool: false,
    },
    format: {
      type: ['text', 'markdown'],
      flag: '--format',
      help: '<text|markdown> Markdown suits a pull-request comment',
      tool: false,
    },
  },
  needs: [...NEEDS.diff, 'gaps'],
  readsAdvisories: true,
  load: () => import('../ask/diff'),
});
