import { nearest } from '@codegenie/errors';
import type { Logger, Probe } from '@codegenie/probe-contract';

/** Says once of each name in `requires` that no probe has it, since the probe is then always skipped. */
export function warnerOfUnmetNeeds(logger: Logger<string>): (probes: readonly Probe[]) => void {
  const said = new Set<string>();
  return (probes) => {
    const known = probes.map(({ name }) => name);
    for (const { name: probe, requires } of probes) {
      for (const needed of requires.filter((name) => !known.includes(name))) {
        const guess = nearest(needed, known);
        const hint = guess === undefined ? '' : `; did you mean "${guess}"?`;
        const message = `${probe} is skipped, because no probe here is called "${needed}"${hint}`;
        if (!said.has(message)) logger.warn('plugin.log', { probe, message });
        said.add(message);
      }
    }
  };
}
