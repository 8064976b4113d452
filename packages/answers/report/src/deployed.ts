// Dockerfiles, services and deployments, each joined to the project that it builds or runs.
import { factsOf, foldersAbove, type Knowledge } from '@codegenie/answer-kit';
import type { Deployed } from '@codegenie/explorer';
import { groupedBy, imagesOf, mainOf, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

type Service = BuiltInFacts['containers']['services'][number];

/** A Dockerfile in one of these is of the project around it. In any other folder it is a service of its own. */
const SIDE_FOLDER =
  /(?:^|\/)(?:\.[^/]+|docker(?:files?)?|build|deploy|ci|containers?|packaging)(?:\/|$)/i;

/** The id of the project that a Dockerfile or a build context in this folder stands for. */
export function ownerOfFolder(folder: string, projects: ReadonlySet<string>): string {
  const above = [folder, ...foldersAbove(folder)].find((one) => projects.has(one));
  if (above === undefined) return folder;
  return above === folder || SIDE_FOLDER.test(posix.relative(above, folder)) ? above : folder;
}

export function ownerOfService(
  { build, file, name }: Service,
  projects: ReadonlySet<string>,
): string {
  if (build === null || /:\/\/|\$/.test(build)) return `${file}#${name}`;
  const folder = posix.join(posix.dirname(file), build).replace(/\/$/, '');
  return /^\.\.(?:\/|$)/.test(folder) ? `${file}#${name}` : ownerOfFolder(folder, projects);
}

function lastPartOf(name: string): string {
  const bare =
    name
      .replace(/@sha256:.*/, '')
      .split('/')
      .at(-1) ?? '';
  return bare.toLowerCase().replace(/[^a-z\d:]/g, '');
}

/** Nothing in a manifest of Kubernetes names a folder. Of two projects that a name fits, it means the one with an image. */
function nameFinder(
  projects: readonly { readonly id: string; readonly name: string }[],
  containers: readonly Deployed[],
): (name: string | null, images: readonly string[]) => Pick<Deployed, 'project' | 'isByName'> {
  const keyed = projects
    .filter(({ id }) => !id.includes('#'))
    .flatMap(({ id, name }) => {
      const keys = [name.split(':').at(-1) ?? '', id].map(lastPartOf).filter(Boolean);
      return [...new Set(keys)].map((key) => ({ key, id }));
    });
  const built = new Set(containers.map(({ project }) => project));
  const byKey = groupedBy(keyed, ({ key }) => key);
  return (name, images) => {
    const keys = [...images, name ?? ''].map((one) => lastPartOf(one).split(':')[0] ?? '');
    const [project] = keys.flatMap((key) => {
      const same = byKey.get(key) ?? [];
      const meant = same.length > 1 ? same.filter(({ id }) => built.has(id)) : same;
      return meant.length === 1 ? meant.map(({ id }) => id) : [];
    });
    return project === undefined ? {} : { project, isByName: true };
  };
}

function containersOf(knowledge: Knowledge, folders: ReadonlySet<string>): Deployed[] {
  const { dockerfiles, services } = factsOf(knowledge, 'containers');
  return [
    ...mainOf(dockerfiles).map((row) => ({
      kind: 'Dockerfile',
      name: null,
      images: imagesOf(row).map(({ image }) => image),
      ports: row.final.ports,
      details: [row.final.user === null ? 'no user is set' : `runs as ${row.final.user}`],
      project: ownerOfFolder(posix.dirname(row.file), folders),
      file: row.file,
      line: row.stages.at(-1)?.line,
    })),
    ...mainOf(services).map((service) => ({
      kind: 'Compose service',
      name: service.name,
      images: service.image === null ? [] : [service.image],
      ports: service.ports,
      details: service.build === null ? [] : [`built from ${service.build}`],
      project: ownerOfService(service, folders),
      file: service.file,
      line: service.line,
    })),
  ];
}

export function deployedOf(
  knowledge: Knowledge,
  projects: Parameters<typeof nameFinder>[0],
): Deployed[] {
  const { resources, charts, kustomizations, terraform } = factsOf(knowledge, 'deployment');
  const folders = new Set(factsOf(knowledge, 'build_system').projects.map(({ path }) => path));
  const containers = containersOf(knowledge, folders);
  const projectNamed = nameFinder(projects, containers);
  const none = { images: [], ports: [] };
  return [
    ...containers,
    ...mainOf(resources).map(({ kind, name, images, ports, patch, file, line }) => ({
      ...{ kind, name, images, ports, file, line },
      details: patch ? ['a patch'] : [],
      ...projectNamed(name, images),
    })),
    ...mainOf(charts).map(({ name, version, images, file }) => ({
      ...{ ...none, kind: 'Helm chart', name, images, file },
      details: version === null ? [] : [version],
      ...projectNamed(name, []),
    })),
    ...mainOf(kustomizations).map(({ images, resources: parts, file }) => ({
      ...{ ...none, kind: 'Kustomization', name: null, images, file },
      details: parts,
    })),
    ...mainOf(terraform).map(({ kind, name, source, version, file, line }) => ({
      ...{ ...none, kind: `Terraform ${kind}`, name, file, line },
      details: [source ?? [], version ?? []].flat(),
    })),
  ];
}
