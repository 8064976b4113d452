import { factsOf, type Knowledge, type Package } from '@codegenie/answer-kit';
import type { Role } from '@codegenie/probe-contract';
import { imagesOf } from '@codegenie/probes/facts';
import { posix } from 'node:path';

/** Something that a diff follows from one side to the other. Its line is evidence, and no part of its identity. */
export interface Item {
  readonly name: string;
  /** Tells apart things of one name: the folder of a lock, the file of a job. */
  readonly within: string;
  readonly values: readonly string[];
  readonly isTransitive?: boolean;
  readonly role?: Role;
  readonly file: string;
  readonly line?: number;
}

export interface Topic {
  readonly id: string;
  readonly title: string;
  /** Its items come and go with another topic's, so only a change of value is news. */
  readonly isDetail?: boolean;
  itemsOf(knowledge: Knowledge): readonly Item[];
}

type Row = Pick<Item, 'role' | 'file' | 'line'>;

function item(
  { role, file, line }: Row,
  name: string,
  values: readonly (string | null | undefined)[],
  within: string = file,
): Item {
  return {
    name,
    within,
    values: values.filter((value) => typeof value === 'string'),
    role,
    file,
    line,
  };
}

/** Without a locked version, what is asked for stands in. */
export function versionOf({ version, declared_by: declarations }: Package): string | null {
  return version ?? declarations[0]?.range ?? null;
}

function packages(knowledge: Knowledge): Item[] {
  return factsOf(knowledge, 'dependencies').packages.map((row) => ({
    ...item(row, row.name, [versionOf(row)], `${row.ecosystem} ${posix.dirname(row.file)}`),
    isTransitive: row.direct === false,
  }));
}

function ranges(knowledge: Knowledge): Item[] {
  return factsOf(knowledge, 'dependencies').packages.flatMap(({ name, role, declared_by: all }) =>
    // An example may share its copy with the main code, whose role the copy then has.
    all.map((row) =>
      item({ ...row, role: knowledge.roleOf?.(row.file) ?? role }, name, [row.range]),
    ),
  );
}

function subcharts(knowledge: Knowledge): Item[] {
  const { charts, resources } = factsOf(knowledge, 'deployment');
  return [
    ...charts.flatMap(({ role, subcharts: all = [] }) =>
      all.map((row) => item({ ...row, role }, row.name, [row.version, row.repository])),
    ),
    ...resources.flatMap((row) =>
      (row.charts ?? []).map(({ name, version }) => item(row, name, [version])),
    ),
  ];
}

function foundations(knowledge: Knowledge): Item[] {
  return factsOf(knowledge, 'build_system').projects.flatMap(({ role, builds_on: all = [] }) =>
    all.map((row) => item({ ...row, role }, row.name, [row.version])),
  );
}

function deployed(knowledge: Knowledge, field: 'images' | 'ports'): Item[] {
  const { services } = factsOf(knowledge, 'containers');
  const { resources } = factsOf(knowledge, 'deployment');
  return [
    ...services.map((row) => item(row, row.name, field === 'ports' ? row.ports : [row.image])),
    ...resources.map((row) => item(row, `${row.kind} ${row.name ?? ''}`.trim(), row[field])),
  ];
}

function images(knowledge: Knowledge): Item[] {
  const { charts, kustomizations, values = [] } = factsOf(knowledge, 'deployment');
  const { dockerfiles } = factsOf(knowledge, 'containers');
  const pulled = dockerfiles.flatMap((row) =>
    imagesOf(row).map(({ image, line }) => item({ ...row, line }, row.file, [image])),
  );
  return [
    ...pulled,
    ...deployed(knowledge, 'images'),
    ...[...charts, ...values, ...kustomizations].map((row) => item(row, row.file, row.images)),
  ].filter((one) => one.values.length > 0);
}

function ports(knowledge: Knowledge): Item[] {
  const exposed = factsOf(knowledge, 'containers').dockerfiles.map((row) =>
    item(row, row.file, row.final.ports),
  );
  return [...exposed, ...deployed(knowledge, 'ports')].filter(({ values }) => values.length > 0);
}

function jobs(knowledge: Knowledge): Item[] {
  return factsOf(knowledge, 'ci').pipelines.flatMap((pipeline) =>
    pipeline.jobs.map(({ name, line, uses, images: used, commands, needs, matrix }) => {
      const axes = matrix.flatMap(({ axis, values }) => values.map((value) => `${axis}: ${value}`));
      const traits = [
        ...uses,
        ...used,
        ...commands,
        ...axes,
        ...needs.map((job) => `needs ${job}`),
        ...pipeline.triggers.map((trigger) => `on ${trigger}`),
      ];
      return item({ ...pipeline, line }, name, traits);
    }),
  );
}

export const TOPICS: readonly Topic[] = [
  {
    id: 'project',
    title: 'Projects',
    itemsOf: (known) =>
      factsOf(known, 'build_system').projects.map((row) =>
        item(row, row.path, [row.version, row.package_manager]),
      ),
  },
  {
    id: 'runtime',
    title: 'Runtimes',
    itemsOf: (known) =>
      factsOf(known, 'build_system').runtimes.map((row) => item(row, row.name, [row.version])),
  },
  {
    id: 'tool',
    title: 'Tools',
    itemsOf: (known) =>
      (factsOf(known, 'build_system').tools ?? []).map((row) => item(row, row.name, [row.version])),
  },
  {
    id: 'builds_on',
    title: 'Parents, BOMs, plugins, SDKs and forced versions',
    itemsOf: foundations,
  },
  { id: 'package', title: 'Packages', itemsOf: packages },
  { id: 'range', title: 'Ranges', isDetail: true, itemsOf: ranges },
  {
    id: 'lock',
    title: 'Locks',
    isDetail: true,
    itemsOf: (known) =>
      factsOf(known, 'dependencies')
        .lockfiles.filter((row) => row.in_sync !== null)
        .map((row) => item(row, row.file, [row.in_sync ? 'in sync' : 'out of sync'])),
  },
  {
    id: 'scope',
    title: 'Package scopes',
    isDetail: true,
    itemsOf: (known) =>
      factsOf(known, 'dependencies')
        .packages.filter((row) => row.direct)
        .map((row) => item(row, row.name, [row.scope])),
  },
  { id: 'image', title: 'Images', itemsOf: images },
  {
    id: 'built_service',
    title: 'Services that are built',
    itemsOf: (known) =>
      factsOf(known, 'containers')
        .services.filter((row) => row.build !== null)
        .map((row) => item(row, row.name, [row.build, row.dockerfile])),
  },
  { id: 'subchart', title: 'Dependencies of charts', itemsOf: subcharts },
  { id: 'port', title: 'Ports', itemsOf: ports },
  {
    id: 'terraform',
    title: 'Terraform',
    itemsOf: (known) =>
      factsOf(known, 'deployment').terraform.map((row) =>
        item(row, `${row.kind} ${row.name}`, [row.source, row.version], posix.dirname(row.file)),
      ),
  },
  { id: 'ci_job', title: 'CI jobs', itemsOf: jobs },
  {
    id: 'owner',
    title: 'Owners',
    itemsOf: (known) =>
      factsOf(known, 'ownership').rules.map((row) =>
        item(row, row.pattern, row.owners, row.section ?? ''),
      ),
  },
];
