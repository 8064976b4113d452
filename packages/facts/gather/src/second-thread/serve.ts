// The second thread's side. It writes nothing itself: a signal can end it at any point, and would
// then leave a temporary file behind.
import { openCache, type CacheStore, type Memos } from '@codegenie/cache-store';
import { attemptProbe, type Plan } from '@codegenie/coordinator';
import type { Logger } from '@codegenie/probe-contract';
import { builtInProbes } from '@codegenie/probes';
import { createFileSet, receivedListing, type KnownFiles } from '@codegenie/repo-files';
import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { boundToToken } from '../own-cache';
import { movable, packed, shardsIn, type Assignment, type Message } from './messages';

type Send = (message: Message, buffers?: readonly Uint8Array[]) => void;

function relayingLogger(send: Send): Logger<string> {
  const relay =
    (level: keyof Logger): Logger<string>['info'] =>
    (...line) =>
      send({ kind: 'log', level, line });
  return { debug: relay('debug'), info: relay('info'), warn: relay('warn'), error: relay('error') };
}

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

/** Makes the one attempt that the thread at the other end of this port asks for. */
export async function serveProbe(port: MessagePort): Promise<void> {
  const inbox = on(port, 'message');
  const receive = async <Value>(): Promise<Value> => ((await inbox.next()).value as [Value])[0];
  const send: Send = (message, buffers = []) => port.postMessage(message, movable(buffers));

  const {
    probe: name,
    origin,
    listing,
    queue,
    cachePath,
    ...settings
  } = await receive<Assignment>();
  const probe = builtInProbes.find((one) => one.name === name);
  if (!probe) throw new Error(`there is no probe ${name}`);
  const cache = cachePath === undefined ? undefined : boundToToken(openCache(cachePath));
  const files = createFileSet(receivedListing(listing), {
    memos: cache && relayingMemos(cache, send),
    roles: settings.config.roles,
  });
  const plan: Plan = {
    ...settings,
    probes: [probe],
    originOf: () => origin,
    files,
    cache,
    logger: relayingLogger(send),
    maxConcurrent: 1,
  };
  const { sharing } = files;
  if (!sharing) return;
  send({ kind: 'read', known: await sharing.readFrom(queue) });
  await probe.load();
  sharing.adopt(await receive<KnownFiles>());
  const inputs = await files.select(probe.declaredInputs);
  const attempt = await attemptProbe(plan, probe, inputs, { languages: [], upstream: {} });
  const message = packed(attempt, inputs.digest);
  send(
    message,
    shardsIn(message).map(({ bytes }) => bytes),
  );
}
