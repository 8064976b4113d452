import type { Probe } from '@codegenie/probe-contract';
import type { Inputs } from '@codegenie/repo-files';
import type { Attempt, Given } from './attempt';
import type { Plan } from './plan';

/** Runs a probe once on these inputs. Its code loads only then, since a run with nothing changed needs none of it. */
export async function attemptProbe(
  plan: Plan,
  probe: Probe,
  inputs: Inputs,
  given: Given,
): Promise<Attempt> {
  return (await import('./attempt')).attemptProbe(plan, probe, inputs, given);
}
