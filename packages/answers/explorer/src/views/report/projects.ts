import type { Deployed, Pin, Project } from '../../data/report';
import { hrefOf, type Params } from '../../route';
import { distinct, groupedBy } from '../../rows';
import { faceted, queryOf, search } from '../../search';
import { code, commas, counted, facts, lines, link, LONG, note, place, roleTag } from '../../view';
import { table, tag, type Cell, type Table, type View } from '../../view';
import { packageHref } from '../vulnerabilities';
import { deployedTable } from './delivery';
import type { Index } from './index';

function languageLink([language]: Project['languages'][number]): Cell {
  return link(language, hrefOf('projects', { language }));
}

function deployedFor({ data }: Index, { id }: Project): Deployed[] {
  return data.deployed.filter(({ project }) => project === id);
}

function portsOf(index: Index, project: Project): Cell {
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

function pinsOf(pins: readonly Pin[]): Cell {
  const alike = groupedBy(pins, ({ name, version }) => `${name} ${version}`);
  return lines(Array.from(alike, ([text, [first]]) => [text, place(first)]));
}

export function searchProjects(
  projects: readonly Project[],
  typed: string | undefined,
): readonly Project[] {
  return search(projects, queryOf(typed), ({ id, purpose, frameworks }) => [
    id,
    purpose,
    ...frameworks,
  ]);
}

export function projectsTable(
  index: Index,
  projects: readonly Project[],
  options: Parameters<typeof table>[3],
): Table {
  const hasPorts = index.data.deployed.some(({ project, ports }) => project && ports.length > 0);
  const columns: Parameters<typeof table<Project>>[2] = {
    Project: ({ id, role }) => [
      index.projectLink(id),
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
    filter: 'Filter by name, folder or framework',
    facets,
    best: found[0] && hrefOf('project', { id: found[0].id }),
    blocks: [
      projectsTable(index, found, { first: LONG, empty: 'No project matches.' }),
      table('Runtimes', [...alike.values()], {
        Runtime: ([{ name }]) => name,
        Version: ([{ version }]) => code(version),
        Where: (pins) => lines(pins.map(place), 2),
      }),
    ],
  };
}

export function neighbourTables(index: Index, project: Project): Table[] {
  const columns: Parameters<typeof table<Project['uses'][number]>>[2] = {
    Project: ({ id }) => [index.projectLink(id), roleTag(index.projects.get(id)?.role ?? 'main')],
    For: ({ isDev }) => (isDev ? 'development' : 'runtime'),
  };
  return [
    table('Uses', project.uses, columns, { empty: 'Its manifest names no other project here.' }),
    table('Used by', index.usersOf(project), columns, { empty: 'No manifest here names it.' }),
  ];
}

export function projectView(index: Index, id: string): View | undefined {
  const project = index.projects.get(id);
  if (!project) return undefined;
  const { builds, languages, owners, frameworks } = project;
  const deployed = deployedFor(index, project);
  const commands = builds.flatMap((build) => build.commands.map((one) => ({ one, build })));
  const packages = index.data.copies.flatMap((copy) =>
    copy.declared.filter((one) => one.project === id).map((one) => ({ ...one, copy })),
  );
  const hasLinks = project.uses.length + index.usersOf(project).length > 0;
  return {
    title: project.name,
    lead: [project.purpose, roleTag(project.role)],
    blocks: [
      facts({
        Folder: builds.length === 0 && place({ file: id }),
        Manifest: lines(
          builds.map((one) => [
            place(one),
            tag(one.tool),
            one.name && code(one.name),
            one.version && code(one.version),
          ]),
        ),
        Languages: commas(
          languages.map((one) => [languageLink(one), `(${counted(one[1], 'file')})`]),
        ),
        Runtime: pinsOf(project.runtimes),
        Frameworks: commas(
          frameworks.map((q) => link(q, hrefOf('projects', { q }))),
          12,
        ),
        Images: lines(distinct(deployed.flatMap(({ images }) => images)).map(code)),
        Ports: portsOf(index, project),
        Owners:
          commas(owners.map((owner) => link(owner, hrefOf('projects', { owner })))) ||
          'no rule names any',
        Graph: hasLinks && link('Its neighbourhood', hrefOf('graph', { id, show: 'near' })),
      }),
      table('Commands', commands, {
        To: ({ one: [purpose] }) => purpose,
        Run: ({ one: [, command] }) => code(command),
        From: ({ build }) => place(build),
      }),
      deployedTable(index, 'Containers and deployment', deployed, { isOfOne: true }),
      ...neighbourTables(index, project),
      table('Packages', packages, {
        Package: ({ copy }) => [
          link(copy.name, packageHref(copy)),
          copy.direct === false && tag('indirect'),
        ],
        'Asks for': ({ range }) => code(range ?? 'any'),
        Gets: ({ copy }) => (copy.version === null ? 'not locked' : code(copy.version)),
        Scope: ({ copy }) => copy.scope,
        Where: place,
      }),
      table(
        'Scripts',
        builds.flatMap(({ scripts }) => scripts),
        {
          Script: ([name]) => name,
          Runs: ([, command]) => code(command),
        },
      ),
    ],
  };
}
