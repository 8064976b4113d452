// A gatherer made of the kernel packages alone. The tarball test compiles it outside the checkout.
import { openCache } from '@codegenie/cache-store';
import { runProbes } from '@codegenie/coordinator';
import { findGit } from '@codegenie/exec-allowlist';
import { identityDigest } from '@codegenie/hashing';
import { defineProbe } from '@codegenie/probe-contract';
import { createFileSet, listWorkTree } from '@codegenie/repo-files';
import * as z from 'zod';

const makefiles = defineProbe({
  name: 'makefiles',
  declaredInputs: ['names:**/Makefile'],
  schema: z.object({ files: z.array(z.string()), command: z.string() }),
  run: (_repo, ctx) => ({ files: [...ctx.files.list()], command: 'NPM_TOKEN=abc make' }),
});

const ignore = (): void => undefined;

async function gather(root: string, cacheFolder: string): Promise<void> {
  const cache = openCache(cacheFolder);
  cache.folder.prepare();
  const { outputs, executions } = await runProbes({
    probes: [makefiles],
    originOf: () => ({ codeDigest: identityDigest('makefiles 1'), isPlugin: false }),
    task: { type: 'gather', options: {} },
    config: { roles: {} },
    files: createFileSet(await listWorkTree(root, { git: await findGit(root, {}) })),
    cache,
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    maxConcurrent: 2,
  });
  const facts = outputs.makefiles.schemaSlice;
  console.log(JSON.stringify({ how: executions.makefiles.kind, facts }));
}

// @ts-expect-error This would compile if the types had decayed to `any`.
export const misuse = () => runProbes({ probes: 'all' });

void gather(process.argv[2], process.argv[3]);
