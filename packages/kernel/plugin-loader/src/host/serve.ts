import {
  defineProbe,
  ProbeFailure,
  toDiagnostic,
  validateOutput,
  type Probe,
} from '@codegenie/probe-contract';
import * as z from 'zod';
import type { Descriptor, FileAnswer, FromChild, Job, ToChild } from '../protocol';
import { remoteContext, type Parent } from './remote-context';

type ImportApi = () => Promise<{ default?: unknown }>;

function isProbe(value: unknown): value is Probe {
  return (
    typeof value === 'object' &&
    value !== null &&
    'load' in value &&
    typeof value.load === 'function'
  );
}

async function probesOf(importApi: ImportApi): Promise<Probe[]> {
  const { default: setUp } = await importApi();
  if (typeof setUp !== 'function')
    throw new TypeError(
      'its default export must be a function: ({ defineProbe, z }) => ({ probes })',
    );
  const api = (await Reflect.apply(setUp, undefined, [{ defineProbe, z }])) as
    { probes?: unknown } | undefined;
  const probes = api?.probes;
  if (!Array.isArray(probes) || !probes.every(isProbe))
    throw new TypeError('its function must return { probes }, a list made with defineProbe');
  return probes;
}

async function describe(probe: Probe): Promise<Descriptor> {
  // Sending it as JSON drops its `load`.
  return { ...probe, hasApplies: (await probe.load()).applies !== undefined };
}

async function perform(job: Job, importApi: ImportApi, parent: Parent): Promise<unknown> {
  const probes = await probesOf(importApi);
  if (job.type === 'describe') return Promise.all(probes.map(describe));
  const probe = probes.find(({ name }) => name === job.probe);
  if (!probe) throw new Error(`the plugin no longer defines "${job.probe}"`);
  const loaded = await probe.load();
  if (job.type === 'applies')
    return Boolean(await loaded.applies?.(job.repo, job.task, new AbortController().signal));
  // Checked here as well as in the parent, because sending it would hide what is not JSON.
  const output = validateOutput(
    await loaded.run(job.repo, remoteContext(job, parent, probe.timeoutSeconds)),
    loaded,
  );
  if (!output.ok) throw new ProbeFailure(output.problem);
  return output.value;
}

/** The child's side of the protocol. It gives the function that takes the parent's messages. */
export function serve(
  importApi: ImportApi,
  send: (message: FromChild) => void,
): (message: ToChild) => void {
  const waiting = new Map<number, (answer: FileAnswer) => void>();
  let lastId = 0;
  const ask: Parent['ask'] = (type, path) =>
    new Promise((resolve) => {
      lastId += 1;
      waiting.set(lastId, resolve);
      send({ type, id: lastId, path });
    });
  return (message) => {
    if (message.type === 'answer') {
      waiting.get(message.id)?.(message.answer);
      waiting.delete(message.id);
      return;
    }
    perform(message, importApi, { send, ask })
      .then((value) => send({ type: 'done', value }))
      .catch((thrown: unknown) => send({ type: 'failed', problem: toDiagnostic(thrown) }));
  };
}
