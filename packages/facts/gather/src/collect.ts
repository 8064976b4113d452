import type { Settings } from '@codegenie/config';
import type { GatherResult } from '@codegenie/coordinator';
import type { Role } from '@codegenie/probe-contract';
import { builtInProbes, onDemandProbes } from '@codegenie/probes';
import { compileRoles } from '@codegenie/repo-files';
import { probeLazily } from './lazy-shards';
import type { CollectOptions } from './options';
import { chooseProbes } from './roster';
import { openSession } from './session';
import { openSite } from './site';

const PRELUDE = 'language_detection';

export interface Collected extends Pick<GatherResult, 'outputs' | 'executions'> {
  readonly root: string;
  readonly gitCommit: string | null;
  /** Every listed path, sorted. */
  readonly files: readonly string[];
  /** The role of any path, by this repository's settings. */
  readonly roleOf?: (path: string) => Role;
  readonly settings?: Settings;
}

/** With all that they use, their facts are those of a full gather, and so are their cache keys. */
function withAllUsed(names: readonly string[]): string[] {
  const wanted = new Set(names);
  for (const name of wanted) {
    const found = builtInProbes.find((builtIn) => builtIn.name === name);
    for (const used of [...(found?.requires ?? []), ...(found?.uses ?? [])]) wanted.add(used);
  }
  return [...wanted];
}

/** The facts of a repository, through the cache. Nothing is published, and a read-only repository is fine. */
export async function collect(path: string, options: CollectOptions = {}): Promise<Collected> {
  const site = await openSite(path, options);
  const only = withAllUsed(options.only ?? []);
  const onDemand = only.filter((name) => Object.hasOwn(onDemandProbes, name));
  // An on-demand probe tells languages apart by itself.
  const needsPrelude = onDemand.length === 0 || onDemand.length < only.length;
  const skip = needsPrelude ? options.skip : [...(options.skip ?? []), PRELUDE];
  const roster = await chooseProbes(site, { ...options, only, skip });
  const session = await openSession(site, roster, options);
  const { outputs, executions } = await probeLazily(session, onDemand);
  await session.close(executions);
  const { root, gitCommit, files } = session.plan.files.listing;
  const { settings } = site;
  const paths = files.map((file) => file.path);
  const roleOf = compileRoles(settings.roles);
  return { outputs, executions, root, gitCommit, files: paths, roleOf, settings };
}
