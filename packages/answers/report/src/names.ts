// Where no path leads to a project, a name may: that of an image, a resource, a service or a Dockerfile.
import type { Deployed } from '@codegenie/explorer';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';

export type Join = Pick<Deployed, 'project' | 'isByName'>;
export type NamedJoin = Join & { readonly project: string };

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
): (names: readonly string[]) => NamedJoin | undefined {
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

/** The `api` of `api.Dockerfile`, `Dockerfile.api` or `api/Dockerfile`. */
export function nameOfDockerfile(file: string): string {
  const rest = posix.basename(file).replace(/[._-]?(?:docker|container)file[._-]?/i, '');
  return rest || posix.basename(posix.dirname(file));
}

/** A bare name such as `redis` is a public image, whatever a folder is called. */
export function isBare(image: string): boolean {
  return !image.includes('/');
}
