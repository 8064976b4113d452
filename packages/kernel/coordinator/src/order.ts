import { CodegenieError, nearest } from '@codegenie/errors';
import { createRegistry, type Probe } from '@codegenie/probe-contract';
import { PRELUDE } from './prelude';

export type Selection = {
  /** Empty for all. The prelude and whatever these require run too. */
  readonly only: readonly string[];
  readonly skip: readonly string[];
};

/** The names of the probes that must end before this one starts. */
export function predecessorsOf(probe: Probe): string[] {
  return [...(probe.name === PRELUDE ? [] : [PRELUDE]), ...probe.requires, ...probe.uses];
}

/** Each probe after its predecessors, and otherwise by name. A cycle or a duplicate name throws. */
export function orderProbes(probes: readonly Probe[]): Probe[] {
  const byName = new Map(
    createRegistry(probes)
      .allProbes()
      .map((probe) => [probe.name, probe]),
  );
  const ordered = new Set<Probe>();
  function visit(name: string, trail: readonly string[]): void {
    const probe = byName.get(name);
    if (!probe || ordered.has(probe)) return;
    if (trail.includes(name)) {
      const cycle = [...trail.slice(trail.indexOf(name)), name].join(' → ');
      throw new CodegenieError(
        'PROBE_CYCLE',
        `probes wait for each other: ${cycle}`,
        'remove one of these from requires or uses',
      );
    }
    for (const predecessor of predecessorsOf(probe)) visit(predecessor, [...trail, name]);
    ordered.add(probe);
  }
  for (const name of byName.keys()) visit(name, []);
  return [...ordered];
}

function refuseUnknown(name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const guess = nearest(name, known);
  throw new CodegenieError(
    'PROBE_UNKNOWN',
    `there is no probe "${name}"`,
    guess ? `did you mean "${guess}"?` : `the probes are ${known.join(', ')}`,
  );
}

export function selectProbes(probes: readonly Probe[], { only, skip }: Selection): Probe[] {
  const known = probes.map(({ name }) => name);
  for (const name of [...only, ...skip]) refuseUnknown(name, known);
  const wanted = new Set(only.length === 0 ? known : [PRELUDE, ...only]);
  for (const name of wanted) {
    for (const required of probes.find((probe) => probe.name === name)?.requires ?? [])
      wanted.add(required);
  }
  const selected = probes.filter(({ name }) => wanted.has(name) && !skip.includes(name));
  if (selected.length === 0)
    throw new CodegenieError('BAD_USAGE', 'no probe is left to run', 'skip fewer probes');
  return selected;
}
