import { leadingRows } from '@codegenie/probe-contract';
import { depthOf, groupedBy, mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import type { Facts, ProjectRow, Summary } from './facts';

const FRAMEWORK_ROWS = 40;
/** What a project is made of comes before what it is made with. */
const LEADING_KINDS = [
  'web',
  'ui',
  'mobile',
  'desktop',
  'rpc',
  'orm',
  'database',
  'queue',
  'ml',
  'monorepo',
  'build',
  'test',
];

function rankOf(kind: string): number {
  return LEADING_KINDS.includes(kind) ? LEADING_KINDS.indexOf(kind) : LEADING_KINDS.length;
}

function nearestFirst<Row extends { readonly file: string }>(rows: readonly Row[]): Row[] {
  return sortedBy(rows, ({ file }) => [depthOf(file)]);
}

/** A workspace's members are installed with it, so they need not repeat how. */
function shortened({
  path,
  name,
  ecosystem,
  package_manager,
  workspace,
  commands,
  file,
}: ProjectRow): Summary['projects'][number] {
  if (workspace === null || workspace === path)
    return withoutBlanks({
      path,
      name,
      ecosystem,
      package_manager,
      commands: withoutBlanks(commands),
      file,
    });
  return withoutBlanks({
    path,
    name,
    workspace,
    commands: withoutBlanks({ ...commands, install: null }),
    file,
  });
}

export function summarize(facts: Facts): Summary {
  const projects = nearestFirst(mainOf(facts.projects)).map(shortened);
  const pins = groupedBy(
    nearestFirst(mainOf(facts.runtimes)),
    ({ name, version }) => `${name} ${version}`,
  );
  const runtimes = Array.from(pins.values(), ([{ name, version, file, line }, ...rest]) => ({
    name,
    version,
    places: rest.length + 1,
    file,
    line,
  }));
  const uses = groupedBy(nearestFirst(mainOf(facts.frameworks)), ({ name }) => name);
  const frameworks = Array.from(uses.values(), (rows) => {
    const [{ name, kind, file, line }] = rows;
    return { name, kind, projects: new Set(rows.map(({ project }) => project)).size, file, line };
  });
  return {
    project_count: projects.length,
    ...leadingRows('projects', projects),
    ...leadingRows(
      'runtimes',
      sortedBy(runtimes, ({ name }) => [name]),
    ),
    ...leadingRows('runtime_conflicts', facts.runtime_conflicts, 5),
    ...leadingRows(
      'frameworks',
      sortedBy(frameworks, (row) => [rankOf(row.kind), -row.projects, row.name]),
      FRAMEWORK_ROWS,
    ),
  };
}
