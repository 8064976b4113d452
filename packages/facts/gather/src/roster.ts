import type { CacheStore } from '@codegenie/cache-store';
import { selectProbes, type Plan } from '@codegenie/coordinator';
import type { Probe } from '@codegenie/probe-contract';
import { builtInProbes, onDemandProbes } from '@codegenie/probes';
import type { CollectOptions } from './options';
import { findPlugins } from './plugins';
import type { Site } from './site';
import { warnerOfUnmetNeeds } from './unmet-needs';

/** Stamped by the build: a digest of this package and all that it depends on. */
declare const CODE_DIGEST: string;

const HEALTH = 'index_health';
/** Its child process then has work from the start. See docs/decisions/keeping-cores-busy.md. */
const BESIDE_PRELUDE = ['code_map', 'symbols', 'symbol_imports'];
const DEFAULT_TASK = 'gather';

type Lineup = Pick<Plan, 'probes' | 'afterPrelude' | 'besidePrelude' | 'originOf' | 'task'>;

/** Which probes a run has: the built-in ones and those of verified plugins, as selected. */
export interface Roster {
  /** Plugin name → tree digest. */
  readonly plugins: Readonly<Record<string, string>>;
  lineUp(cache: CacheStore | undefined): Promise<Lineup>;
}

/** `index_health` reports on plugins' probes too, unless one of them wants its report, which would be a cycle. */
function withPlugins(added: readonly Probe[]): Probe[] {
  const isWanted = added.some(({ requires, uses }) => [...requires, ...uses].includes(HEALTH));
  const reported = isWanted ? [] : added.map(({ name }) => name);
  return [
    ...builtInProbes.map((probe) =>
      probe.name === HEALTH ? { ...probe, uses: [...probe.uses, ...reported] } : probe,
    ),
    ...added,
  ];
}

/** Call it before writing anything: it is where a bad selection or a rejected plugin is found. */
export async function chooseProbes(site: Site, options: CollectOptions): Promise<Roster> {
  const selection = { only: options.only ?? [], skip: options.skip ?? [] };
  const task = { type: options.task ?? DEFAULT_TASK, options: {} };
  const digests = new WeakMap<Probe, string>();
  const originOf: Plan['originOf'] = (probe) => ({
    codeDigest: CODE_DIGEST + (digests.get(probe) ?? ''),
    isPlugin: digests.has(probe),
  });
  const demanded = await Promise.all(
    Object.entries(onDemandProbes).flatMap(([name, load]) =>
      selection.only.includes(name) ? load() : [],
    ),
  );
  const plugins = await findPlugins(site, options);
  if (!plugins) {
    const probes = selectProbes([...builtInProbes, ...demanded], selection);
    const lineup = { probes, besidePrelude: BESIDE_PRELUDE, originOf, task };
    return { plugins: {}, lineUp: () => Promise.resolve(lineup) };
  }
  async function lineUp(cache: CacheStore | undefined): Promise<Lineup> {
    const descriptorCache = cache && { ...cache.memos, stamp: CODE_DIGEST };
    const probesFor = await plugins?.open({
      task: task.type,
      descriptorCache,
      logger: site.logger,
    });
    const warnOfUnmetNeeds = warnerOfUnmetNeeds(site.logger);
    const afterPrelude = (languages: readonly string[]): Probe[] => {
      const added = probesFor?.(languages) ?? [];
      for (const { probe, digest } of added) digests.set(probe, digest);
      const all = withPlugins(added.map(({ probe }) => probe));
      warnOfUnmetNeeds(all);
      // A plugin may be older than an on-demand probe of its name, and goes on working.
      const free = demanded.filter(({ name }) => !all.some((one) => one.name === name));
      return selectProbes([...all, ...free], selection);
    };
    return {
      probes: builtInProbes.filter(({ name }) => !selection.skip.includes(name)),
      afterPrelude,
      originOf,
      task,
    };
  }
  return { plugins: plugins.digests, lineUp };
}
