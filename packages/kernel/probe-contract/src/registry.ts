import { CodegenieError } from '@codegenie/errors';
import { checkDescriptor } from './check-descriptor';
import { compareText } from './json';
import type { Probe, Task } from './probe';

export interface Registry {
  /** Adds all of the probes or, if one is invalid or its name is taken, none. */
  register(...probes: Probe[]): void;
  /** Sorted by name. */
  allProbes(): readonly Probe[];
  forTask(task: Task, languages: readonly string[]): readonly Probe[];
}

function overlaps(wanted: readonly string[], present: readonly string[]): boolean {
  return wanted.some((name) => name === '*' || present.includes(name));
}

export function appliesTo(
  probe: Pick<Probe, 'appliesToTasks' | 'appliesToLanguages'>,
  task: Task,
  languages: readonly string[],
): boolean {
  return (
    overlaps(probe.appliesToTasks, [task.type]) && overlaps(probe.appliesToLanguages, languages)
  );
}

export function createRegistry(initial: readonly Probe[] = []): Registry {
  let registered: readonly Probe[] = [];
  const registry: Registry = {
    register(...probes) {
      const next = [...registered];
      for (const probe of probes) {
        checkDescriptor(probe);
        if (next.some(({ name }) => name === probe.name)) {
          throw new CodegenieError(
            'PROBE_DUPLICATE',
            `two probes are named "${probe.name}"`,
            'rename one of them',
          );
        }
        next.push(probe);
      }
      registered = next.sort((a, b) => compareText(a.name, b.name));
    },
    allProbes: () => registered,
    forTask: (task, languages) => registered.filter((probe) => appliesTo(probe, task, languages)),
  };
  registry.register(...initial);
  return registry;
}
