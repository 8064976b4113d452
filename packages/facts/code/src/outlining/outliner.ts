// Decides where each file is outlined. Child processes use the other cores, and keep a native
// parser's crash from ending the run.
import { CodegenieError, err } from '@codegenie/errors';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Language, Outline } from '../language';
import { startChild, type Child, type Ending } from './child';
import { OVER_BUDGET, runJob, type Job, type JobResult, type Task } from './job';

/** Only a build has it. Run from its source, this package outlines in process. */
const PROGRAM = __filename.endsWith('.ts') ? undefined : join(__dirname, 'outline-files.mjs');

/** A child pays for its start only with enough to do. Each is started once there has been this many KB. */
const CHILDREN_FROM_KB = { outline: [1024, 2048, 3072], symbols: [160, 1280, 3072] };
/** For each syntax error oxc copies the whole line, so a line of n bytes can take n² of memory. */
const LONG_LINE_BYTES = 2 ** 12;
const FROM_OUTSIDE = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP'];

export type Parsed = Pick<Language, 'id' | 'hasNativeParser'> &
  Partial<Pick<Language, 'loadResolving'>>;

export interface Outliner<Found = Outline> {
  readonly outline: (
    language: Parsed,
    bytes: Uint8Array,
    extension: string,
  ) => Promise<JobResult<Found>>;
  close(): void;
}

/** This says nothing about the file, so it must not be remembered as its result. */
function stopped(): CodegenieError {
  const hint = 'run it again; if the system ended it, free some memory';
  return new CodegenieError('PARSER_UNAVAILABLE', "the parser's process was ended", hint);
}

function resultOfDeath(signal: string | null): JobResult<never> {
  if (FROM_OUTSIDE.includes(signal ?? '')) throw stopped();
  return signal === OVER_BUDGET
    ? err({
        code: 'FILE_TOO_LARGE',
        message: 'the parser needs too much memory or time for this file',
      })
    : err({ code: 'TOO_DEEP', message: 'the parser crashed on this file; it may nest too deeply' });
}

function hasLongLine(bytes: Uint8Array): boolean {
  for (let at = 0; at + LONG_LINE_BYTES < bytes.length;) {
    const lineEnd = bytes.lastIndexOf(0x0a, at + LONG_LINE_BYTES);
    if (lineEnd < at) return true;
    at = lineEnd + 1;
  }
  return false;
}

/** `Found` is what the task gives. */
export function openOutliner<Found = Outline>(
  program: string | undefined = PROGRAM,
  task: Task = 'outline',
): Outliner<Found> {
  // Beside the symbols no other probe runs, so this process leaves its own core to a child too.
  const spareCores = availableParallelism() - (task === 'outline' ? 1 : 0);
  let children: Child[] = [];
  let solitary: Child | undefined;
  let lastAlone: Promise<unknown> = Promise.resolve();
  let bytesSeen = 0;
  let canStart = program !== undefined;
  let isClosed = false;

  function start(kind: 'plain' | 'watched'): Child | undefined {
    if (isClosed) throw stopped();
    try {
      return canStart && program !== undefined ? startChild(program, kind) : undefined;
    } catch {
      // Node's permission model, for one, allows no child.
      canStart = false;
      return undefined;
    }
  }

  function childFor(language: Parsed): Child | undefined {
    children = children.filter((child) => child.isAlive());
    const earned = CHILDREN_FROM_KB[task].filter((kb) => bytesSeen >= kb * 1024).length;
    const worthwhile = Math.min(spareCores, earned);
    const wanted = Math.max(worthwhile, language.hasNativeParser ? 1 : 0);
    const added = children.length < wanted ? start('plain') : undefined;
    if (added) {
      children.push(added);
      // This process would wait while the child starts. If loading fails, it does so again when needed.
      language.loadResolving?.().catch(() => undefined);
    }
    if (wanted === 0) return undefined;
    return children.toSorted((a, b) => a.backlogBytes() - b.backlogBytes())[0];
  }

  /** Any job of a dead child may have been the cause, so each is tried again with no other beside it. */
  function runAlone(job: Job): Promise<Ending | undefined> {
    const ending = lastAlone.then(() =>
      (solitary = solitary?.isAlive() ? solitary : start('watched'))?.run(job),
    );
    lastAlone = ending.catch(() => undefined);
    return ending;
  }

  async function outline(
    language: Parsed,
    bytes: Uint8Array,
    extension: string,
  ): Promise<JobResult<Found>> {
    const job = { task, language: language.id, extension, bytes };
    bytesSeen += bytes.length;
    const isRisky = language.hasNativeParser && hasLongLine(bytes);
    let ending = isRisky ? undefined : await childFor(language)?.run(job);
    if (isRisky || ending?.kind === 'died') ending = await runAlone(job);
    if (isClosed) throw stopped();
    if (ending?.kind === 'died') return resultOfDeath(ending.signal);
    if (ending?.kind === 'never_started') canStart = false;
    // What threw there throws here too, as the error that it is.
    const result = ending?.kind === 'answered' ? ending.result : undefined;
    return (result ?? (await runJob(job))) as JobResult<Found>;
  }

  function close(): void {
    isClosed = true;
    for (const child of [...children, solitary]) child?.kill();
  }

  return { outline, close };
}
