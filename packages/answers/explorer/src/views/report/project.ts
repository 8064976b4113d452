// The view of one project.
import type { Copy, Pin, Project } from '../../data/report';
import { hrefOf } from '../../route';
import { distinct, groupedBy } from '../../rows';
import { code, commas, counted, facts, lines, link, note, place, roleTag } from '../../view';
import { table, tag, type Cell, type Table, type View } from '../../view';
import { flawTags } from '../flaw-counts';
import { flawsOfPackage, packageHref } from '../vulnerabilities';
import { deployedTable } from './delivery';
import type { Index } from './index';
import { deployedFor, languageLink, portsOf } from './projects';
import { noneOrUnknown } from './unknown';

function pinsOf(pins: readonly Pin[]): Cell {
  const alike = groupedBy(pins, ({ name, version }) => `${name} ${version}`);
  return lines(Array.from(alike, ([text, [first]]) => [text, place(first)]));
}

/** Another project may get another version, whose flaws are not this one's. */
function flawTagsOf({ data }: Index, copy: Copy): Cell {
  const flaws = flawsOfPackage(data.vulnerabilities, `${copy.ecosystem}:${copy.name}`).filter(
    ({ version, occurrences }) =>
      copy.version === null
        ? occurrences.some(({ file }) => file === copy.file)
        : version === copy.version,
  );
  return flawTags(flaws, packageHref(copy));
}

export function neighbourTables(index: Index, project: Project): Table[] {
  const columns: Parameters<typeof table<Project['uses'][number]>>[2] = {
    Project: ({ id }) => [index.projectLink(id), roleTag(index.projects.get(id)?.role ?? 'main')],
    For: ({ isDev, importedAt }) => [
      isDev ? 'development' : 'runtime',
      importedAt && [tag('import only'), note(place(importedAt))],
    ],
  };
  const none = (text: string): Cell => noneOrUnknown(index.data, 'projects', text);
  return [
    table('Uses', project.uses, columns, {
      empty: none('No manifest or import that was read names another project.'),
    }),
    table('Used by', index.usersOf(project), columns, {
      empty: none('No manifest or import that was read names it.'),
    }),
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
          noneOrUnknown(index.data, 'owners', 'no rule names any'),
        Graph: hasLinks && link('Its neighbourhood', hrefOf('graph', { id, show: 'near' })),
      }),
      table('Commands', commands, {
        To: ({ one: [purpose] }) => purpose,
        Run: ({ one: [, command] }) => code(command),
        In: () => (id === '.' ? 'the top folder' : place({ file: id })),
        From: ({ build }) => place(build),
      }),
      deployedTable(index, 'Containers and deployment', deployed, { isOfOne: true }),
      ...neighbourTables(index, project),
      table('Packages', packages, {
        Package: ({ copy }) => [
          link(copy.name, packageHref(copy)),
          copy.direct === false && tag('indirect'),
          flawTagsOf(index, copy),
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
