import { err, ok, type Result } from '@codegenie/errors';
import { compareText, type Probe } from '@codegenie/probe-contract';
import { builtInProbes } from '@codegenie/probes';
import { describePlugin, type DescribeOptions } from './describe';
import { toProbe } from './plugin-probe';
import type { PluginRejected } from './rejection';
import { chooseAmong, type Offer, type Situation } from './rivals';
import type { VerifiedPlugin } from './verify-plugins';

export interface LoadedPlugin {
  readonly name: string;
  readonly version: string;
  readonly digest: string;
  /** The names of the probes that it defines itself. */
  readonly probes: readonly string[];
}

/** The probes of verified plugins, before it is known which of them a repository calls for. */
export interface Catalog {
  readonly plugins: readonly LoadedPlugin[];
  /** One probe for each name, with the digest of the plugin that defines it. */
  resolve(situation: Situation): Result<{ probe: Probe; digest: string }[], PluginRejected>;
}

type Imported = VerifiedPlugin & { readonly probes: readonly Probe[] };

/** Its own probes, and those of the plugins that it extends unless it has one of the same name. */
function probesOf(plugin: Imported, all: ReadonlyMap<string, Imported>): Omit<Offer, 'by'>[] {
  const inherited = plugin.extends
    .flatMap((name) => all.get(name) ?? [])
    .flatMap((parent) => probesOf(parent, all));
  return [
    ...plugin.probes.map((probe) => ({ probe, author: plugin.name })),
    ...inherited.filter(({ probe }) => !plugin.probes.some(({ name }) => name === probe.name)),
  ];
}

function offersByName(all: ReadonlyMap<string, Imported>): [Offer, ...Offer[]][] {
  const offers = new Map<string, [Offer, ...Offer[]]>();
  for (const by of all.values()) {
    for (const offer of probesOf(by, all))
      offers.set(offer.probe.name, [{ ...offer, by }, ...(offers.get(offer.probe.name) ?? [])]);
  }
  return [...offers].sort(([a], [b]) => compareText(a, b)).map(([, rivals]) => rivals);
}

function findTakenName(
  { name: plugin, probes }: Imported,
  taken: readonly Probe[],
): PluginRejected | undefined {
  const builtIn = probes.find(({ name }) => taken.some((probe) => probe.name === name));
  if (builtIn)
    return { kind: 'NameCollision', probe: builtIn.name, plugins: [plugin], isBuiltIn: true };
  const twice = probes.find(
    ({ name }, index) => probes.findIndex((probe) => probe.name === name) < index,
  );
  return (
    twice && {
      kind: 'NameCollision',
      probe: twice.name,
      plugins: [plugin, plugin],
      isBuiltIn: false,
    }
  );
}

/** Imports verified plugins, each in a child process, and stops at the first rejection. */
export async function openCatalog(
  verified: readonly VerifiedPlugin[],
  options: DescribeOptions & { readonly taken?: readonly Probe[] } = {},
): Promise<Result<Catalog, PluginRejected>> {
  const all = new Map<string, Imported>();
  for (const plugin of verified) {
    const descriptors = await describePlugin(plugin, options);
    if (!descriptors.ok) return descriptors;
    const imported = {
      ...plugin,
      probes: descriptors.value.map((descriptor) => toProbe(plugin, descriptor)),
    };
    const collision = findTakenName(imported, [...builtInProbes, ...(options.taken ?? [])]);
    if (collision) return err(collision);
    all.set(plugin.name, imported);
  }
  const offers = offersByName(all);
  return ok({
    plugins: Array.from(all.values(), ({ name, version, digest, probes }) => ({
      name,
      version,
      digest,
      probes: probes.map((probe) => probe.name),
    })),
    resolve(situation) {
      const chosen: { probe: Probe; digest: string }[] = [];
      for (const rivals of offers) {
        const winner = chooseAmong(rivals, situation);
        if (!winner.ok) return winner;
        chosen.push({
          probe: winner.value.probe,
          digest: all.get(winner.value.author)?.digest ?? '',
        });
      }
      return ok(chosen);
    },
  });
}
