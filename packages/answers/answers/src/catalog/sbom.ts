import { NEEDS } from '../needs';
import { defineAnswer } from './define-answer';

export const sbom = defineAnswer({
  name: 'sbom',
  description: 'Print a software bill of materials, as CycloneDX 1.6 or SPDX 2.3 JSON',
  details: 'The same facts give the same bytes. SOURCE_DATE_EPOCH sets the time in it.',
  examples: [
    ['CycloneDX', '$0 sbom > bom.cdx.json'],
    ['SPDX, with examples and fixtures', '$0 sbom --format spdx --all > bom.spdx.json'],
  ],
  input: {
    format: {
      type: ['cyclonedx', 'spdx'],
      flag: '--format',
      help: '<cyclonedx|spdx> The standard to follow; cyclonedx by default',
    },
    all: { type: 'boolean', flag: '--all', help: 'Take in examples, fixtures and vendored code' },
    toolVersion: { type: 'text', required: true },
    time: { type: 'date' },
  },
  needs: [...NEEDS.sbom, 'gaps'],
  load: () => import('../ask/sbom'),
});
