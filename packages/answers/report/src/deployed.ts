// Dockerfiles, services and deployments, each joined to the project that it builds or runs.
import { factsOf, foldersAbove, type Knowledge } from '@codegenie/answer-kit';
import type { Deployed } from '@codegenie/explorer';
import { imagesOf, mainOf } from '@codegenie/probes/facts';
import { dockerfileFinder, joinedServices } from './joins';
import { isBare, nameFinder, type Join } from './names';

function containersOf(knowledge: Knowledge): Deployed[] {
  const { dockerfiles } = factsOf(knowledge, 'containers');
  const projectOf = dockerfileFinder(knowledge);
  return [
    ...mainOf(dockerfiles).map((row) => ({
      kind: 'Dockerfile',
      name: null,
      images: imagesOf(row).map(({ image }) => image),
      ports: row.final.ports,
      details: [row.final.user === null ? 'no user is set' : `runs as ${row.final.user}`],
      ...projectOf(row.file),
      file: row.file,
      line: row.stages.at(-1)?.line,
    })),
    ...joinedServices(knowledge).map((service) => ({
      kind: 'Compose service',
      name: service.name,
      images: service.image === null ? [] : [service.image],
      ports: service.ports,
      details: service.build === null ? [] : [`built from ${service.build}`],
      project: service.project,
      isByName: service.isByName,
      file: service.file,
      line: service.line,
    })),
  ];
}

function untagged(image: string): string {
  return image.replace(/[:@][^/]*$/, '');
}

export function deployedOf(
  knowledge: Knowledge,
  projects: Parameters<typeof nameFinder>[0],
): Deployed[] {
  const { resources, charts, kustomizations, terraform } = factsOf(knowledge, 'deployment');
  const containers = containersOf(knowledge);
  const own = projects.filter(({ id }) => !id.includes('#'));
  const built = new Set(containers.map(({ project }) => project));
  const projectNamed = nameFinder(own, built);
  const bare = new Set(
    mainOf(resources).flatMap(({ images }) => images.filter(isBare).map(untagged)),
  );
  // The name of a public image, also on the resources around it, means only a project that builds one.
  const canJoin = (name: string): boolean =>
    !bare.has(untagged(name)) || built.has(projectNamed([name])?.project ?? '');
  // The root holds everything, so that says something only where there is no other project.
  const homes = new Set(own.map(({ id }) => id).filter((id) => id !== '.' || own.length === 1));
  const projectAround = (file: string): Join => ({
    project: foldersAbove(file).find((folder) => homes.has(folder)),
  });
  const none = { images: [], ports: [] };
  return [
    ...containers,
    ...mainOf(resources).map(({ kind, name, images, ports, patch, file, line }) => ({
      ...{ kind, name, images, ports, file, line },
      details: patch ? ['a patch'] : [],
      ...(projectNamed([...images, name ?? ''].filter(canJoin)) ?? projectAround(file)),
    })),
    ...mainOf(charts).map(({ name, version, images, dependencies, file }) => ({
      ...{ ...none, kind: 'Helm chart', name, images, file },
      details: [version ?? [], dependencies.map((one) => `needs ${one}`)].flat(),
      ...(projectNamed([name]) ?? projectAround(file)),
    })),
    ...mainOf(kustomizations).map(({ images, resources: parts, file }) => ({
      ...{ ...none, kind: 'Kustomization', name: null, images, file },
      details: parts,
      ...projectAround(file),
    })),
    ...mainOf(terraform).map(({ kind, name, source, version, file, line }) => ({
      ...{ ...none, kind: `Terraform ${kind}`, name, file, line },
      details: [source ?? [], version ?? []].flat(),
      ...projectAround(file),
    })),
  ];
}
