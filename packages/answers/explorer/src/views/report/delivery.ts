// CI, containers, deployment and owners.
import type { Deployed, Project, ReportData } from '../../data/report';
import { hrefOf, type Params } from '../../route';
import { faceted, queryOf, search } from '../../search';
import { code, commas, lines, link, LONG, note, place, table, tag } from '../../view';
import type { Cell, Table, View } from '../../view';
import type { Index } from './index';
import { noneOrUnknown } from './unknown';

/** Finding nothing is no proof while something was not read. */
function nothing({ data }: Index, what: string, topic: string): Cell {
  return noneOrUnknown(data, topic, [
    `No ${what} was found.`,
    data.doubts.length > 0 && link('Some things are not known.', hrefOf('unknown')),
  ]);
}

export function deployedTable(
  index: Index,
  title: string,
  rows: readonly Deployed[],
  {
    isOfOne = false,
    ...options
  }: Parameters<typeof table>[3] & { readonly isOfOne?: boolean } = {},
): Table {
  const columns: Parameters<typeof table<Deployed>>[2] = {
    What: ({ name, kind, details, isByName }) => [
      name,
      tag(kind),
      note([commas(details), isByName && 'joined to its project by name']),
    ],
    ...(!isOfOne && {
      Project: ({ project }: Deployed): Cell => project && index.projectLink(project),
    }),
    Images: ({ images }) => lines(images.map(code)),
    Ports: ({ ports }) => commas(ports),
    Where: place,
  };
  return table(title, rows, columns, options);
}

export function searchDeployed(rows: readonly Deployed[], typed: string | undefined): Deployed[] {
  const named = rows.map((row) => ({ name: row.name ?? '', row }));
  return search(named, queryOf(typed), ({ row }) => [
    row.file,
    ...row.images,
    ...row.ports,
    ...row.details,
  ]).map(({ row }) => row);
}

export function deploymentView(index: Index, params: Params): View {
  const { deployed } = index.data;
  const { facets, rows } = faceted(deployed, params, { kind: ({ kind }) => [kind] });
  const empty =
    deployed.length > 0 ? 'Nothing matches.' : nothing(index, 'container or deployment', 'images');
  const found = searchDeployed(rows, params.q);
  return {
    title: 'Deployment',
    filter: 'Filter by name, image, port or file',
    facets,
    blocks: [deployedTable(index, 'Containers and deployment', found, { first: LONG, empty })],
  };
}

export function ciView(index: Index, params: Params): View {
  const jobs = index.data.pipelines.flatMap((pipeline) =>
    pipeline.jobs.map((job) => ({ ...job, file: pipeline.file, pipeline })),
  );
  const { facets, rows } = faceted(jobs, params, { file: ({ file }) => [file] });
  const found = search(rows, queryOf(params.q), (job) => [
    job.pipeline.name,
    ...job.commands,
    ...job.uses,
  ]);
  return {
    title: 'CI',
    filter: 'Filter by job, command or action',
    facets,
    blocks: [
      table(
        'Jobs',
        found,
        {
          Job: (job) => [job.name, note(place(job))],
          Runs: ({ commands }) => lines(commands.map(code), 2),
          Uses: ({ uses }) => lines(uses.map(code), 2),
        },
        {
          first: LONG,
          empty: jobs.length > 0 ? 'No job matches.' : nothing(index, 'CI job', 'ci'),
        },
      ),
      table('Pipelines', index.data.pipelines, {
        Pipeline: ({ name, provider }) => [name, note(provider)],
        Triggers: ({ triggers }) => commas(triggers),
        Jobs: ({ file, jobs: own }) => link(own.length, hrefOf('ci', { file })),
        Where: place,
      }),
    ],
  };
}

function ownerLink(owner: string): Cell {
  return link(owner, hrefOf('owners', { owner }));
}

export function ownersTable({ data }: Index, rows: ReportData['owners']): Table {
  const countOf = (owned: readonly Pick<Project, 'owners'>[], owner: string): number =>
    owned.filter(({ owners }) => owners.includes(owner)).length;
  return table('Owners', rows, {
    Owner: ({ name }) => ownerLink(name),
    Files: ({ files }) => files,
    Rules: ({ name }) => link(countOf(data.rules, name), hrefOf('owners', { owner: name })),
    Projects: ({ name }) => link(countOf(data.projects, name), hrefOf('projects', { owner: name })),
  });
}

export function ownersView(index: Index, params: Params): View {
  const { data } = index;
  const { facets, rows } = faceted(data.rules, params, { owner: ({ owners }) => owners });
  return {
    title: 'Owners',
    facets,
    blocks: [
      ownersTable(
        index,
        data.owners.filter(({ name }) => !params.owner || name === params.owner),
      ),
      table(
        'Rules',
        rows,
        {
          Pattern: ({ pattern }) => code(pattern),
          Owners: ({ owners }) => commas(owners.map(ownerLink)) || 'no one',
          Where: place,
        },
        { first: LONG, empty: noneOrUnknown(data, 'owners', 'There is no CODEOWNERS rule.') },
      ),
    ],
  };
}
