// The program in which a plugin runs: `plugin-host <plugin folder> <memory in MB> <parent id>`.
// The parent gives its own id, since it may be gone by the time that this program could ask.
import { toDiagnostic } from '@codegenie/probe-contract';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { serve } from '../host/serve';
import type { FromChild } from '../protocol';

const [folder = '', memoryMb = '', parentPid = ''] = process.argv.slice(2);
const folderUrl = pathToFileURL(`${folder}/`).href;
const send = (message: FromChild): void => void process.send?.(message);
const importApi = (): Promise<{ default?: unknown }> =>
  import(`${folderUrl}api.mjs`) as Promise<{ default?: unknown }>;

const workerData = { memoryMb: Number(memoryMb), parentPid: Number(parentPid) };
new Worker(new URL('plugin-watchdog.mjs', import.meta.url), { workerData }).unref();
register(new URL('plugin-imports.mjs', import.meta.url), { data: folderUrl });

process.on('uncaughtException', (thrown) =>
  send({ type: 'failed', problem: toDiagnostic(thrown) }),
);
process.on('message', serve(importApi, send));
