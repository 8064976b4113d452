import { openCache } from '@codegenie/cache-store';
import { findGit } from '@codegenie/exec-allowlist';
import { defineProbe, type Probe, type ProbeImplementation } from '@codegenie/probe-contract';
import { createFileSet, listWorkTree } from '@codegenie/repo-files';
import { makeFolder, type FileTree } from '@codegenie/testing';
import * as z from 'zod';
import { runProbes, type GatherResult, type Plan } from '../src';

type Definition = Partial<Omit<Probe, 'load' | 'resourceBudget'> & ProbeImplementation<object>> & {
  resourceBudget?: Partial<Probe['resourceBudget']>;
};

export function probe(name: string, definition: Definition = {}) {
  return defineProbe({ name, schema: z.looseObject({}), run: () => ({}), ...definition });
}

export function prelude(counts: Record<string, number>) {
  return probe('language_detection', { run: () => ({ language_stack: { counts } }) });
}

/** A folder with a cache. Each plan lists the folder anew, as a new process would. */
export function project(files: FileTree = {}, { remembers = false } = {}) {
  const root = makeFolder(files);
  const cachePath = makeFolder();
  const events: Record<string, unknown>[] = [];
  const log = (event: string, fields = {}) => void events.push({ event, ...fields });
  const plan = async (probes: Probe[], overrides: Partial<Plan> = {}): Promise<Plan> => ({
    probes,
    originOf: () => ({ codeDigest: 'sha256:code', isPlugin: false }),
    task: { type: 'gather', options: {} },
    config: { roles: {} },
    files: createFileSet(await listWorkTree(root, { git: await findGit(root, {}) }), {
      memos: remembers ? openCache(cachePath).memos : undefined,
    }),
    cache: openCache(cachePath),
    logger: { debug: log, info: log, warn: log, error: log },
    maxConcurrent: 8,
    ...overrides,
  });
  const run = async (probes: Probe[], overrides?: Partial<Plan>) =>
    runProbes(await plan(probes, overrides));
  return { root, cachePath, events, plan, run };
}

/** By probe: `ok`, `error`, `timeout`, `cache_hit` or `skipped`. */
export function fates({ executions }: GatherResult) {
  return Object.fromEntries(
    Object.entries(executions).map(([name, one]) => [
      name,
      one.kind === 'ran' ? one.status : one.kind,
    ]),
  );
}

export function fail(): never {
  throw new Error('it broke');
}
