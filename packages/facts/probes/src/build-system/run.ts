import { findProjects, type RuntimePin } from '@codegenie/lockfiles';
import type { Findings, ProbeContext, RepoSnapshot, Role, Schema } from '@codegenie/probe-contract';
import { groupedBy, mainOf, sortedBy } from '@codegenie/probe-kit';
import type { Facts as Ci } from '../ci/facts';
import { compiled } from '../compiled-schema';
import { factsFrom } from '../upstream';
import { schema as factsSchema, type Facts, type RuntimeRow, type ToolRow } from './facts';
import { frameworkRows } from './frameworks';
import { projectRows } from './projects';
import { runtimeConflicts } from './runtime-conflicts';
import { findTaskRunners } from './task-runners';
import { findToolPins, type ToolPin } from './tool-files';
import { findVersionPins } from './version-files';

export { summarySchema } from './facts';
export { summarize } from './summary';

export const schema: Schema<Facts> = compiled(factsSchema);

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

function toolRows(pins: readonly ToolPin[], roleOf: (file: string) => Role): ToolRow[] {
  const rows = pins.map(({ name, version, file, line }) => ({
    name,
    version,
    role: roleOf(file),
    file,
    line,
  }));
  return sortedBy(rows, ({ name, file, line }) => [name, file, line]);
}

/** The runtimes that some job sets up with no readable version. */
function unresolvedIn(pipelines: Ci['pipelines']): Set<string> {
  const jobs = mainOf(pipelines).flatMap((pipeline) => pipeline.jobs);
  return new Set(jobs.flatMap((job) => job.unresolved_runtimes ?? []).map(({ name }) => name));
}

export async function run(
  _repo: RepoSnapshot,
  { files, upstream }: ProbeContext,
): Promise<Findings<Facts>> {
  const roleOf = (file: string): Role => files.roleOf(file);
  const { projects: found, warnings } = await findProjects(files);
  const projects = projectRows(found, await findTaskRunners(files, warnings), roleOf);
  const { runtimes: inCi = [], pipelines = [] } = factsFrom(upstream, 'ci') ?? {};
  const inImages = factsFrom(upstream, 'containers')?.runtimes ?? [];
  const pinned = await findVersionPins(files, warnings);
  const inFiles = [...found.flatMap((project) => project.runtimes), ...pinned.runtimes];
  const tools = [
    ...found.flatMap((project) => project.managerPin ?? []),
    ...pinned.tools,
    ...(await findToolPins(files, warnings)),
  ];
  const runtimes = runtimeRows([...inFiles, ...inImages, ...inCi], roleOf);
  const ciFiles = new Set(inCi.map(({ file }) => file));
  const unresolved = unresolvedIn(pipelines);
  // Any of CI's versions will do, and one that cannot be read may be the one that fits.
  const compared = runtimes.filter(({ name, file }) => !ciFiles.has(file) || !unresolved.has(name));
  return {
    projects,
    runtimes,
    runtime_conflicts: runtimeConflicts(compared, projects, ciFiles),
    frameworks: frameworkRows(found, roleOf),
    ...(tools.length > 0 && { tools: toolRows(tools, roleOf) }),
    warnings,
  };
}
