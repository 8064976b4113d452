import { runProbes, type GatherResult } from '@codegenie/coordinator';
import type { CollectOptions } from './options';
import { chooseProbes, openSession } from './session';
import { openSite } from './site';

/** The facts of a repository, through the cache. Nothing is published, and a read-only repository is fine. */
export async function collect(
  path: string,
  options: CollectOptions = {},
): Promise<Pick<GatherResult, 'outputs' | 'executions'>> {
  const session = await openSession(await openSite(path, options), chooseProbes(options), options);
  const { outputs, executions } = await runProbes(session.plan);
  await session.close(executions);
  return { outputs, executions };
}
