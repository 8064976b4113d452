import { defineProbe, type Probe } from '@codegenie/probe-contract';

/** It reports on these probes, so it runs after them. */
export function indexHealthOf(probes: readonly Probe[]): Probe {
  return defineProbe({
    name: 'index_health',
    uses: probes.map(({ name }) => name),
    declaredInputs: ['listing:report'],
    load: () => import('./run'),
  });
}
