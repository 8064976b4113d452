// Which project a Dockerfile, a Compose service or a deployment file belongs to.
import { factsOf, foldersAbove, isWithin, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy, mainOf, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { isBare, nameFinder, nameOfDockerfile, type NamedJoin } from './names';

type Service = BuiltInFacts['containers']['services'][number];

export type JoinedService = Service & NamedJoin;

/** A Dockerfile in one of these is of the project around it. In any other folder it is a service of its own. */
const SIDE_FOLDER =
  /(?:^|\/)(?:\.[^/]+|docker(?:files?)?|build|deploy|ci|containers?|packaging)(?:\/|$)/i;

/** Compose reads this one first, and the others add to it. */
const BASE_FILE = /(?:^|\/)(?:docker-)?compose\.ya?ml$/;

/** The id of the project that a Dockerfile or a build context in this folder stands for. */
function ownerOfFolder(folder: string, projects: ReadonlySet<string>): string {
  const above = [folder, ...foldersAbove(folder)].find((one) => projects.has(one));
  if (above === undefined) return folder;
  return above === folder || SIDE_FOLDER.test(posix.relative(above, folder)) ? above : folder;
}

function manifestFinder(knowledge: Knowledge): ReturnType<typeof nameFinder> {
  const named = groupedBy(mainOf(factsOf(knowledge, 'build_system').projects), ({ path }) => path);
  return nameFinder(
    Array.from(named, ([id, [{ name }]]) => ({ id, name: name ?? '' })),
    new Set(),
  );
}

/** The root and folders such as `docker/` hold the Dockerfiles of many projects, so there `names` decide. */
function builtFinder(knowledge: Knowledge): (folder: string, names: string[]) => NamedJoin {
  const folders = new Set(factsOf(knowledge, 'build_system').projects.map(({ path }) => path));
  const projectNamed = manifestFinder(knowledge);
  return (folder, names) => {
    const project = ownerOfFolder(folder, folders);
    const isShared = project === '.' || (!folders.has(project) && SIDE_FOLDER.test(folder));
    const named = isShared ? projectNamed(names) : undefined;
    return named && named.project !== project ? named : { project };
  };
}

export function dockerfileFinder(knowledge: Knowledge): (file: string) => NamedJoin {
  const projectBuilt = builtFinder(knowledge);
  return (file) => projectBuilt(posix.dirname(file), [nameOfDockerfile(file)]);
}

/** The plain Dockerfile of a context builds that context, whatever the service is called. */
function namesBuiltBy({ name, dockerfile = 'Dockerfile' }: Service): string[] {
  return posix.normalize(dockerfile) === 'Dockerfile' ? [] : [nameOfDockerfile(dockerfile), name];
}

/** In a monorepo the context is often the root, and only the Dockerfile tells what is built. */
function folderBuiltBy({ build, dockerfile = '', file }: Service): string | undefined {
  if (build === null || /:\/\/|\$/.test(build)) return undefined;
  const context = posix.join(posix.dirname(file), build).replace(/\/$/, '');
  if (/^\.\.(?:\/|$)/.test(context)) return undefined;
  const folder = posix.join(context, posix.dirname(dockerfile));
  return !/^\/|\$|\.\./.test(dockerfile) && isWithin(context, folder) ? folder : context;
}

/** The services that a name in this Compose file can mean. Files in one folder are merged, and others are included. */
export function namesakesIn<One extends Service>(
  services: readonly One[],
): (name: string, file: string) => One[] {
  const isWhole = ({ image, build }: One): boolean => image !== null || build !== null;
  const baseFirst = sortedBy(services.filter(isWhole), ({ file }) => [
    Number(!BASE_FILE.test(file)),
  ]);
  const byName = groupedBy(baseFirst, ({ name }) => name);
  return (name, file) => {
    const all = byName.get(name) ?? [];
    const near = all.filter((one) => posix.dirname(one.file) === posix.dirname(file));
    if (near.length > 0) return near;
    return sortedOnce(all.map((one) => posix.dirname(one.file))).length === 1 ? all : [];
  };
}

/** A service that belongs to no folder is a project of its own, named after the base file that defines it. */
export function joinedServices(knowledge: Knowledge): JoinedService[] {
  const services = mainOf(factsOf(knowledge, 'containers').services);
  const namesakesOf = namesakesIn(services);
  const projectNamed = manifestFinder(knowledge);
  const projectBuilt = builtFinder(knowledge);
  return services.map((service) => {
    const parts = [service, ...namesakesOf(service.name, service.file)];
    const [built] = parts.flatMap((one) => {
      const folder = folderBuiltBy(one);
      return folder === undefined ? [] : projectBuilt(folder, namesBuiltBy(one));
    });
    if (built) return { ...service, ...built };
    const images = parts.flatMap(({ image }) => (image === null || isBare(image) ? [] : image));
    const { file } = parts[1] ?? service;
    return { ...service, project: `${file}#${service.name}`, ...projectNamed(images) };
  });
}
