import type { ProbeName } from './knowledge';

const IMPACT = ['build_system', 'code_map', 'dependencies', 'ownership', 'test_inventory'] as const;

/** The probes that each answer is made from, for `collect`'s `only`. */
export const NEEDS = {
  why: ['build_system', 'code_map', 'dependencies'],
  owners: ['ownership'],
  where: ['code_map'],
  file: IMPACT,
  impact: IMPACT,
  brief: ['build_system', 'ci', 'code_map', 'containers', 'docs', 'ownership', 'test_inventory'],
} as const satisfies Record<string, readonly ProbeName[]>;
