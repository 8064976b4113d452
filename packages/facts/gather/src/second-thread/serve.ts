// The second thread's side. It writes nothing itself: a signal can end it at any point, and would
// then leave a temporary file behind.
import { openCache, type CacheStore, type Memos } from '@codegenie/cache-store';
import { attemptProbe, type Plan } from '@codegenie/coordinator';
import type { Probe } from '@codegenie/probe-contract';
import { builtInProbes } from '@codegenie/probes';
import { createFileSet, receivedListing, type KnownFiles } from '@codegenie/repo-files';
import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { loggerInto } from '../logger';
import { boundToToken } from '../own-cache';
import { movable, packed, shardBytesIn, type Assignment, type Message } from './messages';

type Send = (message: Message, buffers?: readonly Uint8Array[]) => void;

function relayingMemos({ memos }: CacheStore, send: Send): Memos {
  return {
    read: (name) => memos.read(name),
    write(memo, content): Promise<void> {
      const pieces = typeof content === 'function' ? [...content()] : [content];
      const body = Buffer.concat(
        pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece)),
      );
      return Promise.resolve(send({ kind: 'write', memo, body }, [body]));
    },
    remove: (names) => Promise.resolve(send({ kind: 'remove', memos: names })),
  };
}

function planFor(assignment: Assignment, probe: Probe, send: Send): Plan {
  const { task, config, home, origin, listing, cachePath } = assignment;
  const cache = cachePath === undefined ? undefined : boundToToken(openCache(cachePath));
  const memos = cache && relayingMemos(cache, send);
  return {
    task,
    config,
    home,
    cache,
    probes: [probe],
    originOf: () => origin,
    files: createFileSet(receivedListing(listing), { memos, roles: config.roles }),
    logger: loggerInto((level, line) => send({ kind: 'log', level, line })),
    maxConcurrent: 1,
  };
}

async function serve(receive: <Value>() => Promise<Value>, send: Send): Promise<void> {
  const assignment = await receive<Assignment>();
  const probe = builtInProbes.find(({ name }) => name === assignment.probe);
  if (!probe) throw new Error(`there is no probe ${assignment.probe}`);
  const plan = planFor(assignment, probe, send);
  const { sharing } = plan.files;
  if (!sharing) throw new Error('these files cannot be shared');
  send({ kind: 'read', known: await sharing.readFrom(assignment.queue) });
  await probe.load();
  sharing.adopt(await receive<KnownFiles>());
  const inputs = await plan.files.select(probe.declaredInputs);
  const attempt = await attemptProbe(plan, probe, inputs, { languages: [], upstream: {} });
  const message = packed(attempt, inputs.digest);
  send(message, shardBytesIn(message));
}

/** Makes the one attempt that the thread at the other end of this port asks for, and closes the port. */
export async function serveProbe(port: MessagePort): Promise<void> {
  const inbox = on(port, 'message');
  try {
    await serve(
      async <Value>() => ((await inbox.next()).value as [Value])[0],
      (message, buffers = []) => port.postMessage(message, movable(buffers)),
    );
  } finally {
    port.close();
  }
}
