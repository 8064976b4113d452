import type { ProbeContext } from '@codegenie/probe-contract';
import type { BuiltInFacts } from './facts';

/** The facts of an earlier probe, if it succeeded. */
export function factsFrom<Name extends keyof BuiltInFacts>(
  upstream: ProbeContext['upstream'],
  name: Name,
): BuiltInFacts[Name] | undefined {
  const result = upstream[name];
  // The coordinator has checked them against that probe's schema.
  return result?.succeeded
    ? (result.output.rawArtifacts as unknown as BuiltInFacts[Name])
    : undefined;
}
