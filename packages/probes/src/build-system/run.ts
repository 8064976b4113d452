import { findProjects, type RuntimePin } from '@codegenie/lockfiles';
import type { Findings, ProbeContext, RepoSnapshot, Role } from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '../rows';
import type { Facts, RuntimeRow } from './facts';
import { frameworkRows } from './frameworks';
import { projectRows } from './projects';
import { findTaskRunners } from './task-runners';
import { findVersionPins } from './version-files';

export { schema, summarySchema } from './facts';
export { summarize } from './summary';

/** One row for each place, though many projects may inherit the same one. */
function runtimeRows(pins: readonly RuntimePin[], roleOf: (file: string) => Role): RuntimeRow[] {
  const rows = pins.map(({ name, version, isMinimum = false, file, line }) => ({
    name,
    version,
    or_newer: isMinimum,
    role: roleOf(file),
    file,
    line,
  }));
  const once = Array.from(
    groupedBy(rows, (row) => JSON.stringify(row)).values(),
    ([first]) => first,
  );
  return sortedBy(once, ({ name, file, line, version }) => [name, file, line, version]);
}

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const roleOf = (file: string): Role => files.roleOf(file);
  const { projects, warnings } = await findProjects(files);
  const pins = [
    ...projects.flatMap(({ runtimes }) => runtimes),
    ...(await findVersionPins(files, warnings)),
  ];
  return {
    projects: projectRows(projects, await findTaskRunners(files, warnings), roleOf),
    runtimes: runtimeRows(pins, roleOf),
    frameworks: frameworkRows(projects, roleOf),
    warnings,
  };
}
