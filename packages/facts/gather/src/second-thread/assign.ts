// This thread's side. The other's attempt counts only if it saw the files as they are seen here.
// Whatever else happens to it, the probe runs here as it would have.
import type { Attempt, Plan } from '@codegenie/coordinator';
import type { Probe } from '@codegenie/probe-contract';
import type { FileSharing, Inputs, KnownFiles, ReadingQueue } from '@codegenie/repo-files';
import type { Worker } from 'node:worker_threads';
import type { Session } from '../session';
import { unpacked, type Assignment, type Message, type SentAttempt } from './messages';

export interface Assigned extends Required<Pick<Plan, 'attemptElsewhere'>> {
  /** Ends the thread, which has nothing to do if the cache had the probe's result. */
  end(): void;
}

interface Work {
  readonly probe: Probe;
  readonly sharing: FileSharing;
  readonly queue: ReadingQueue;
}

/** Each is undefined if the thread ends first. */
interface Answers {
  readonly read: Promise<KnownFiles | undefined>;
  readonly attempt: Promise<SentAttempt | undefined>;
}

function answersOf(thread: Worker, { plan, cache }: Session): Answers {
  const read = new Promise<KnownFiles | undefined>((resolve) => {
    thread.on('message', (message: Message) => message.kind === 'read' && resolve(message.known));
    thread.once('exit', () => resolve(undefined));
  });
  const attempt = new Promise<SentAttempt | undefined>((resolve, reject) => {
    thread.on('message', (message: Message) => {
      if (message.kind === 'log') plan.logger[message.level](...message.line);
      if (message.kind === 'write') cache?.memos.write(message.memo, message.body).catch(reject);
      if (message.kind === 'remove') cache?.memos.remove?.(message.memos).catch(reject);
      if (message.kind === 'attempt') resolve(message);
    });
    thread.once('exit', () => resolve(undefined));
  });
  thread.on('error', ({ message }: Error) => plan.logger.debug('thread.failed', { message }));
  return { read, attempt };
}

/** Resolves once both threads have read the probe's files. */
export async function assign(thread: Worker, work: Work, session: Session): Promise<Assigned> {
  const { probe, sharing, queue } = work;
  const { task, config, home, files, signal, logger, originOf } = session.plan;
  const end = (): void => {
    signal?.removeEventListener('abort', end);
    void thread.terminate();
  };
  signal?.addEventListener('abort', end);
  const answers = answersOf(thread, session);
  thread.postMessage({
    probe: probe.name,
    origin: originOf(probe),
    listing: sharing.sendableListing(),
    queue,
    cachePath: session.cache?.folder.path,
    task,
    config,
    home,
  } satisfies Assignment);
  let unsent: KnownFiles | undefined = await sharing.readFrom(queue);
  const readThere = await answers.read;
  if (readThere) sharing.adopt(readThere);

  async function attemptElsewhere(asked: Probe, inputs: Inputs): Promise<Attempt | undefined> {
    if (asked !== probe || !unsent) return undefined;
    thread.postMessage(unsent);
    unsent = undefined;
    const sent = await answers.attempt.finally(end);
    signal?.throwIfAborted();
    const isSound =
      sent?.inputsDigest === inputs.digest &&
      sent.reads.changed.length === 0 &&
      (await files.areUnchanged(sent.reads.followed));
    logger.debug(isSound ? 'thread.used' : 'thread.unused', { probe: probe.name });
    return isSound ? unpacked(sent) : undefined;
  }
  return { attemptElsewhere, end };
}
