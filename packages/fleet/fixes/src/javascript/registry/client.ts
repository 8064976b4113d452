import { CodegenieError } from '@codegenie/errors';
import * as z from 'zod';
import type { Registry, Requirement, Workbench } from '../../recipe';
import { splitAlias } from '../specifiers';
import { loginFor, registryOf, type RegistrySettings } from './settings';

// Old releases hold anything in these fields.
const ranges = z.record(z.string(), z.string()).optional().catch(undefined);

const manifestSchema = z.looseObject({
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  dist: z
    .looseObject({
      tarball: z.string().optional(),
      integrity: z.string().optional(),
      shasum: z.string().optional(),
    })
    .catch({}),
});

const packumentSchema = z.object({ versions: z.record(z.string(), z.unknown()).default({}) });

export type Manifest = z.infer<typeof manifestSchema>;

export interface NpmRegistry extends Pick<Registry, 'versionsOf' | 'requirementsOf' | 'runtime'> {
  /** All that the registry has on a version, where the planner takes only the abbreviated form. */
  manifestOf(name: string, version: string): Promise<Manifest>;
}

const ABBREVIATED = 'application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8';

function requirementsIn({
  dependencies,
  optionalDependencies,
  peerDependencies = {},
}: Manifest): Requirement[] {
  const own = { ...dependencies, ...optionalDependencies };
  const peers = Object.entries(peerDependencies).filter(([key]) => !Object.hasOwn(own, key));
  return [
    ...Object.entries(own).map(([key, range]) => {
      const { name = key } = splitAlias(range);
      return { name, range, ...(name !== key && { alias: key }) };
    }),
    ...peers.map(([name, range]) => ({ name, range, isPeer: true })),
  ];
}

/** The registry lists optional dependencies among the others too, and no lock does. */
export function requiredIn({
  dependencies = {},
  optionalDependencies = {},
}: Manifest): Record<string, string> {
  return Object.fromEntries(
    Object.entries(dependencies).filter(([key]) => !Object.hasOwn(optionalDependencies, key)),
  );
}

export function integrityIn({ dist: { integrity, shasum } }: Manifest): string | undefined {
  return integrity ?? (shasum && `sha1-${Buffer.from(shasum, 'hex').toString('base64')}`);
}

export function openRegistry(workbench: Workbench, settings: RegistrySettings): NpmRegistry {
  const known = new Map<string, Promise<Record<string, unknown>>>();

  async function download(name: string, accept: string): Promise<Record<string, unknown>> {
    const registry = registryOf(settings, name);
    const url = registry + encodeURIComponent(name).replace(/^%40/, '@').replace('%2F', '%2f');
    const authorization = loginFor(settings, registry);
    const body = await workbench.fetch(url, {
      ...settings,
      headers: { accept, ...(authorization && { authorization }) },
    });
    const hint =
      "check the registry in your .npmrc; a private one needs a login there, and not in the repository's";
    if (body === undefined)
      throw new CodegenieError('REGISTRY_UNAVAILABLE', `${registry} has no ${name}`, hint);
    try {
      return packumentSchema.parse(JSON.parse(body.toString())).versions;
    } catch {
      throw new CodegenieError('REGISTRY_UNAVAILABLE', `${url} is not a package's metadata`, hint);
    }
  }

  function releasesOf(name: string, accept: string): Promise<Record<string, unknown>> {
    const found = known.get(accept + name) ?? download(name, accept);
    known.set(accept + name, found);
    return found;
  }

  const manifestIn = (releases: Record<string, unknown>, version: string): Manifest =>
    manifestSchema.safeParse(releases[version]).data ?? { dist: {} };

  return {
    versionsOf: async (name) => Object.keys(await releasesOf(name, ABBREVIATED)),
    requirementsOf: async (name, version) =>
      requirementsIn(manifestIn(await releasesOf(name, ABBREVIATED), version)),
    runtime: {
      name: 'Node',
      rangeFor: async (name, version) =>
        ranges.parse(manifestIn(await releasesOf(name, ABBREVIATED), version).engines)?.node,
    },
    manifestOf: async (name, version) =>
      manifestIn(await releasesOf(name, 'application/json'), version),
  };
}
