// Which project a Dockerfile, a Compose service or a deployment file belongs to.
import { factsOf, foldersAbove, isWithin, type Knowledge } from '@codegenie/answer-kit';
import type { Deployed } from '@codegenie/explorer';
import { groupedBy, mainOf, sortedOnce, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

type Service = BuiltInFacts['containers']['services'][number];

export type Join = Pick<Deployed, 'project' | 'isByName'>;
export type JoinedService = Service & Join & { readonly project: string };

/** A Dockerfile in one of these is of the project around it. In any other folder it is a service of its own. */
const SIDE_FOLDER =
  /(?:^|\/)(?:\.[^/]+|docker(?:files?)?|build|deploy|ci|containers?|packaging)(?:\/|$)/i;

/** The id of the project that a Dockerfile or a build context in this folder stands for. */
export function ownerOfFolder(folder: string, projects: ReadonlySet<string>): string {
  const above = [folder, ...foldersAbove(folder)].find((one) => projects.has(one));
  if (above === undefined) return folder;
  return above === folder || SIDE_FOLDER.test(posix.relative(above, folder)) ? above : folder;
}

function lastPartOf(name: string): string {
  const bare =
    name
      .replace(/@sha256:.*/, '')
      .split('/')
      .at(-1) ?? '';
  return bare.toLowerCase().replace(/[^a-z\d:]/g, '');
}

/** Goes by the names of images, or of a resource. Of two projects that a name fits, it means the one that is `built`. */
export function nameFinder(
  projects: readonly { readonly id: string; readonly name: string }[],
  built: ReadonlySet<string | undefined>,
): (names: readonly string[]) => Join | undefined {
  const keyed = projects.flatMap(({ id, name }) => {
    const keys = [name.split(':').at(-1) ?? '', id].map(lastPartOf).filter(Boolean);
    return [...new Set(keys)].map((key) => ({ key, id }));
  });
  const byKey = groupedBy(keyed, ({ key }) => key);
  return (names) => {
    const [project] = names.flatMap((name) => {
      const same = byKey.get(lastPartOf(name).split(':')[0] ?? '') ?? [];
      const meant = same.length > 1 ? same.filter(({ id }) => built.has(id)) : same;
      return meant.length === 1 ? meant.map(({ id }) => id) : [];
    });
    return project === undefined ? undefined : { project, isByName: true };
  };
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
  const byName = groupedBy(services.filter(isWhole), ({ name }) => name);
  return (name, file) => {
    const all = byName.get(name) ?? [];
    const near = all.filter((one) => posix.dirname(one.file) === posix.dirname(file));
    if (near.length > 0) return near;
    return sortedOnce(all.map((one) => posix.dirname(one.file))).length === 1 ? all : [];
  };
}

/** A service that belongs to no folder is a project of its own, named after the first file that defines it. */
export function joinedServices(knowledge: Knowledge): JoinedService[] {
  const { projects } = factsOf(knowledge, 'build_system');
  const folders = new Set(projects.map(({ path }) => path));
  const services = mainOf(factsOf(knowledge, 'containers').services);
  const namesakesOf = namesakesIn(services);
  const named = groupedBy(mainOf(projects), ({ path }) => path);
  const projectNamed = nameFinder(
    Array.from(named, ([id, [{ name }]]) => ({ id, name: name ?? '' })),
    new Set(),
  );
  return services.map((service) => {
    const parts = [service, ...namesakesOf(service.name, service.file)];
    const [folder] = parts.flatMap((one) => folderBuiltBy(one) ?? []);
    if (folder !== undefined) return { ...service, project: ownerOfFolder(folder, folders) };
    // A bare name such as `redis` is a public image, whatever a folder is called.
    const images = parts.flatMap(({ image }) => (image?.includes('/') ? image : []));
    const { file } = parts[1] ?? service;
    return { ...service, project: `${file}#${service.name}`, ...projectNamed(images) };
  });
}
