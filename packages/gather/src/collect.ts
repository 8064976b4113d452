import { runProbes, type GatherResult } from '@codegenie/coordinator';
import type { CollectOptions } from './options';
import { chooseProbes } from './roster';
import { openSession } from './session';
import { openSite } from './site';

/** The facts of a repository, through the cache. Nothing is published, and a read-only repository is fine. */
export async function collect(
  path: string,
  options: CollectOptions = {},
): Promise<Pick<GatherResult, 'outputs' | 'executions'>> {
  const site = await openSite(path, options);
  const session = await openSession(site, await chooseProbes(site, options), options);
  const { outputs, executions } = await runProbes(session.plan);
  await session.close(executions);
  return { outputs, executions };
}
