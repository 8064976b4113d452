// What a campaign's conditions match at one commit, for people and for the program that makes the change.
import type { Collected, CollectOptions } from '@codegenie/gather';
import { judge, rowsOf, type Judgement, type Query, type Row } from '@codegenie/inventory';
import { matchesAt } from '@codegenie/inventory/vulns';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { agentFailure } from '@codegenie/upkeep-kit/agents';

export type Facts = Parameters<typeof rowsOf>[0];
type Project = NonNullable<Facts['build_system']>['projects'][number];

/** What is known of one commit. */
export interface Snapshot {
  readonly collected: Collected;
  readonly facts: Facts;
  readonly rows: readonly Row[];
}

const ECOSYSTEM_OF_RUNTIME = new Map(
  ECOSYSTEMS.flatMap(({ id, runtimes }) => runtimes.map((runtime) => [runtime, id] as const)),
);

/** Throws if a probe failed, since its rows would pass for absent. */
export function snapshotOf(collected: Collected): Snapshot {
  const outputs = Object.entries(collected.outputs);
  const failed = outputs.find(([, output]) => output.errors.length > 0);
  if (failed) throw agentFailure(`its ${failed[0]} probe failed`);
  const facts = Object.fromEntries(outputs.map(([probe, output]) => [probe, output.rawArtifacts]));
  return { collected, facts, rows: rowsOf(facts, collected.files) };
}

/** With the rows and gaps of the query's `vuln` conditions. `base` is the commit that it changes. */
export async function snapshotFor(
  query: Query,
  collected: Collected,
  place: CollectOptions,
  base?: Collected,
): Promise<Snapshot> {
  const { facts, rows } = snapshotOf(collected);
  const added = await matchesAt(query, collected, place, base);
  const gaps = { ...facts.gaps, gaps: [...(facts.gaps?.gaps ?? []), ...added.gaps] };
  return { collected, facts: { ...facts, gaps }, rows: [...rows, ...added.rows] };
}

export function describeRow({
  kind,
  name,
  version,
  range,
  claimed,
  vuln,
  file,
  line,
}: Row): string {
  if (kind === 'path') return name;
  const place = file === null ? '' : ` in ${file}${line === null ? '' : `:${line}`}`;
  const fix = vuln?.fixed_in ? `, fixed in ${vuln.fixed_in}` : '';
  const flaw = vuln ? ` (${vuln.ids[0] ?? ''}${fix})` : '';
  return `${name} ${claimed ?? version ?? range ?? ''}`.trim() + place + flaw;
}

export function reasonFor({ terms }: Query, { rows }: Judgement): string {
  if (terms.length === 0) return 'the campaign is for every repository';
  const first = rows.find(({ match }) => match === 'yes') ?? rows[0];
  return first ? describeRow(first) : 'it matches';
}

/** The nearest project above the row's file. One folder may hold several, of different ecosystems. */
function projectOf(
  { file, ecosystem, name }: Row,
  projects: readonly Project[],
): Project | undefined {
  if (file === null) return undefined;
  const depthOf = ({ path }: Project): number => (path === '.' ? 0 : path.length);
  const above = projects
    .filter(({ path }) => path === '.' || file.startsWith(`${path}/`))
    .sort((a, b) => depthOf(b) - depthOf(a));
  const wanted = ecosystem ?? ECOSYSTEM_OF_RUNTIME.get(name);
  return (
    above.find((project) => project.file === file) ??
    above.find((project) => project.ecosystem === wanted) ??
    above[0]
  );
}

/** Every row has every field, which is null where it does not apply. */
export function matchesAsJson(query: Query, { facts, rows }: Snapshot): string {
  const records = judge(query, rows).rows.map((row) => {
    const project = projectOf(row, facts.build_system?.projects ?? []);
    return {
      match: row.match,
      kind: row.kind,
      ecosystem: row.ecosystem ?? null,
      name: row.name,
      version: row.version,
      range: row.range ?? null,
      digest: row.digest ?? null,
      claimed: row.claimed ?? null,
      direct: row.direct ?? null,
      scope: row.scope ?? null,
      project: project?.path ?? null,
      package_manager: project?.package_manager ?? null,
      file: row.file,
      line: row.line,
      vuln: row.vuln?.ids[0] ?? null,
      fixed_in: row.vuln?.fixed_in ?? null,
    };
  });
  return `${JSON.stringify(records, undefined, 2)}\n`;
}
