import type { ProbeName } from '@codegenie/answer-kit';
import { REPORT_NEEDS } from '@codegenie/report/needs';

const FILE = ['build_system', 'code_map', 'dependencies', 'ownership', 'test_inventory'] as const;

/** The probes that each answer is made from, for `collect`'s `only`. */
export const NEEDS = {
  why: ['build_system', 'code_map', 'dependencies'],
  owners: ['ownership'],
  where: ['code_map'],
  file: FILE,
  impact: [...FILE, 'ci'],
  diff: ['build_system', 'ci', 'containers', 'dependencies', 'deployment', 'ownership'],
  brief: [
    'build_system',
    'ci',
    'code_map',
    'containers',
    'deployment',
    'docs',
    'ownership',
    'test_inventory',
  ],
  sbom: ['build_system', 'dependencies'],
  vulns: ['build_system', 'ci', 'code_map', 'dependencies', 'test_inventory'],
  report: REPORT_NEEDS,
} as const satisfies Record<string, readonly ProbeName[]>;
