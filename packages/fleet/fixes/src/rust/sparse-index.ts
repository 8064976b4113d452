import { z } from 'zod';
import { notListed } from '../declines';
import { parseMapping } from '../documents';
import type { Registry, Workbench } from '../recipe';
import { isWebAddress } from '../user/logins';
import type { CargoSettings } from './settings';

const Release = z.object({
  vers: z.string(),
  yanked: z.boolean().nullish(),
  deps: z.array(
    z.object({
      name: z.string(),
      req: z.string(),
      kind: z.string().nullish(),
      package: z.string().nullish(),
    }),
  ),
});
type Release = z.infer<typeof Release>;

function pathOf(written: string): string {
  const name = written.toLowerCase();
  if (name.length <= 2) return `${name.length}/${name}`;
  return name.length === 3
    ? `3/${name.charAt(0)}/${name}`
    : `${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`;
}

/** An index that is a git repository cannot be asked. */
export function openSparseIndex(
  workbench: Workbench,
  settings: CargoSettings,
  sourceOf: (name: string) => string,
): Registry {
  async function read(name: string): Promise<Release[]> {
    const { index = '', token } = settings.resolve(sourceOf(name));
    const base = /^sparse\+(.*?)\/?$/.exec(index)?.[1] ?? '';
    const headers = token === undefined ? undefined : { authorization: token };
    const body = isWebAddress(base)
      ? await workbench.fetch(`${base}/${pathOf(encodeURIComponent(name))}`, { headers })
      : undefined;
    if (body === undefined) throw notListed(name, [index]);
    return body
      .toString()
      .split('\n')
      .flatMap((line) => Release.safeParse(parseMapping('.json', line)).data ?? []);
  }

  const known = new Map<string, Promise<Release[]>>();
  function releasesOf(name: string): Promise<Release[]> {
    const releases = known.get(name) ?? read(name);
    known.set(name, releases);
    return releases;
  }

  return {
    hasCopies: true,
    versionsOf: async (name) =>
      (await releasesOf(name)).filter(({ yanked }) => !yanked).map(({ vers }) => vers),
    requirementsOf: async (name, version) =>
      ((await releasesOf(name)).find(({ vers }) => vers === version)?.deps ?? [])
        .filter(({ kind }) => kind !== 'dev')
        .map((one) => ({
          name: one.package ?? one.name,
          range: one.req,
          ...(one.package && { alias: one.name }),
        })),
  };
}
