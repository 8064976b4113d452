import type { Deployed, Project } from '../../data/report';
import { hrefOf, type Params } from '../../route';
import { distinct, groupedBy } from '../../rows';
import { faceted, queryOf, search } from '../../search';
import { code, commas, counted, lines, link, LONG, note, place, roleTag } from '../../view';
import { table, tag, type Cell, type Table, type View } from '../../view';
import type { Index } from './index';

export function languageLink([language]: Project['languages'][number]): Cell {
  return link(language, hrefOf('projects', { language }));
}

export function deployedFor({ data }: Index, { id }: Project): Deployed[] {
  return data.deployed.filter(({ project }) => project === id);
}

export function portsOf(index: Index, project: Project): Cell {
  return commas(distinct(deployedFor(index, project).flatMap(({ ports }) => ports)));
}

function commandFor({ builds }: Project, wanted: string): Cell {
  const commands = builds.flatMap((build) => build.commands);
  const command = commands.find(([purpose]) => purpose === wanted);
  return command && code(command[1]);
}

/** Many projects have nothing to compile, and are ready once they are installed. */
function buildOf(project: Project): Cell {
  const install = commandFor(project, 'install');
  return commandFor(project, 'build') ?? (install && [install, tag('install')]);
}

export function searchProjects(
  projects: readonly Project[],
  typed: string | undefined,
): readonly Project[] {
  return search(projects, queryOf(typed), ({ id, purpose, frameworks, builds }) => [
    id,
    purpose,
    ...frameworks,
    ...builds.map(({ name }) => name),
  ]);
}

export function projectsTable(
  index: Index,
  projects: readonly Project[],
  options: Parameters<typeof table>[3],
): Table {
  const hasPorts = index.data.deployed.some(({ project, ports }) => project && ports.length > 0);
  const columns: Parameters<typeof table<Project>>[2] = {
    Project: ({ id, name, role }) => [
      link(name, hrefOf('project', { id })),
      roleTag(role),
      id !== '.' && note(place({ file: id })),
    ],
    Languages: ({ languages }) => commas(languages.map(languageLink), 2),
    Build: buildOf,
    Test: (project) => commandFor(project, 'test'),
    ...(hasPorts && { Ports: (project: Project): Cell => portsOf(index, project) }),
  };
  return table('Projects and services', projects, columns, options);
}

/** The overview counts a language's files everywhere, and some may belong to no project. */
function noProjectFor({ data }: Index, { language }: Params): string {
  const known = data.languages.find(({ name }) => name === language);
  const isPlaced = data.projects.some(({ languages }) =>
    languages.some(([name]) => name === language),
  );
  return known && !isPlaced
    ? `The repository has ${counted(known.files, 'file')} in ${known.name}, but no project has one that its name and folder show.`
    : 'No project matches.';
}

export function projectsView(index: Index, params: Params): View {
  const { facets, rows } = faceted(index.data.projects, params, {
    language: ({ languages }) => languages.map(([name]) => name),
    tool: ({ builds }) => builds.map(({ tool }) => tool),
    owner: ({ owners }) => owners,
    role: ({ role }) => [role],
  });
  const found = searchProjects(rows, params.q);
  const alike = groupedBy(index.data.runtimes, ({ name, version }) => `${name} ${version}`);
  return {
    title: 'Projects',
    lead: "Each command is typed in its project's folder.",
    filter: 'Filter by name, folder or framework',
    facets,
    best: found[0] && hrefOf('project', { id: found[0].id }),
    blocks: [
      projectsTable(index, found, { first: LONG, empty: noProjectFor(index, params) }),
      table('Runtimes', [...alike.values()], {
        Runtime: ([{ name }]) => name,
        Version: ([{ version }]) => code(version),
        Where: (pins) => lines(pins.map(place), 2),
      }),
    ],
  };
}
