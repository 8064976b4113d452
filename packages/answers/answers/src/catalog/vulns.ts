import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const vulns = defineAnswer({
  name: 'vulns',
  description: 'List the known vulnerabilities that matter here, with the evidence',
  details:
    'It matches packages, Go and GitHub Actions with advisories that were imported before, and uses no network. Reach orders the list, and never hides a finding.',
  examples: [
    ['What to upgrade, worst first', '$0 vulns'],
    ['Am I affected by this?', '$0 vulns CVE-2021-23337'],
    [
      'Fail a pull request that brings in a serious one',
      '$0 vulns --since origin/main --fail-on high',
    ],
    ['For GitHub code scanning', '$0 vulns --format sarif > vulns.sarif'],
  ],
  toolDescription:
    'Known vulnerabilities of the packages here, worst first, with the version that fixes each and whether shipped code calls or imports it. With an id, whether this repository is affected: yes, no or not known.',
  input: {
    id: { type: 'text', argument: 'id', help: 'One advisory, such as CVE-2021-23337' },
    since: { type: 'text', flag: '--since', help: '<ref> Only what was brought in since this ref' },
    all: { type: 'boolean', flag: '--all', help: 'Include examples, fixtures and vendored code' },
    format: {
      type: ['text', 'markdown', 'sarif', 'openvex'],
      flag: '--format',
      help: '<text|markdown|sarif|openvex> How to print it; text by default',
      tool: false,
    },
    toolVersion: { type: 'text', tool: false },
    /** Today, for the age of advisories and the expiry of exceptions. */
    time: { type: 'date', tool: false },
  },
  needs: [...NEEDS.vulns, 'gaps'],
  readsAdvisories: true,
  isForMachines: ({ format }) => format === 'sarif' || format === 'openvex',
  load: () => import('../ask/vulns'),
});
