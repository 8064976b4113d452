// Decides where each file is outlined. Child processes use the other cores, and keep a native
// parser's crash from ending the run.
import { CodegenieError } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Language, Outline } from '../language';
import { sizeOf, startChild, type Child, type Ending } from './child';
import { failureOf, OVER_BUDGET, runJob, type Job, type JobResult, type Task } from './job';

/** Only a build has it. Run from its source, this package outlines in process. */
const PROGRAM = __filename.endsWith('.ts') ? undefined : join(__dirname, 'outline-files.mjs');

/** A child pays for its start only with enough to do. Each is started once there has been this many KB. */
const CHILDREN_FROM_KB = { outline: [1024, 2048, 3072], symbols: [160, 1280, 3072] };
/** For each syntax error oxc copies the whole line, so a line of n bytes can take n² of memory. */
const LONG_LINE_BYTES = 2 ** 12;
const FROM_OUTSIDE = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP'];

export type Parsed = Pick<Language, 'id' | 'hasNativeParser'> &
  Partial<Pick<Language, 'loadResolving'>>;

export interface Source extends Omit<Job, 'task' | 'language'> {
  readonly language: Parsed;
}

export interface Outliner<Found = Outline> {
  /** One result for each source. Together they go to one child, so they should not be many. */
  outline(sources: readonly Source[]): Promise<JobResult<Found>[]>;
  /** Ends the children that it has so far, and so frees their memory. Call it only while it is idle. */
  release(): void;
  close(): void;
}

/** This says nothing about the file, so it must not be remembered as its result. */
function stopped(): CodegenieError {
  const hint = 'run it again; if the system ended it, free some memory';
  return new CodegenieError('PARSER_UNAVAILABLE', "the parser's process was ended", hint);
}

function problemOfDeath(signal: string | null): ReadProblem {
  if (FROM_OUTSIDE.includes(signal ?? '')) throw stopped();
  return signal === OVER_BUDGET
    ? { code: 'FILE_TOO_LARGE', message: 'the parser needs too much memory or time for this file' }
    : { code: 'TOO_DEEP', message: 'the parser crashed on this file; it may nest too deeply' };
}

/** Runs each task after the one before has ended. */
function oneAtATime(): <Value>(task: () => Promise<Value>) => Promise<Value> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const done = last.then(task);
    last = done.catch(() => undefined);
    return done;
  };
}

function isRisky({ language, bytes }: Source): boolean {
  if (!language.hasNativeParser) return false;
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
  const alone = oneAtATime();
  const here = oneAtATime();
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

  function childFor(sources: readonly Source[]): Child | undefined {
    const native = sources.find(({ language }) => language.hasNativeParser);
    children = children.filter((child) => child.isAlive());
    const earned = CHILDREN_FROM_KB[task].filter((kb) => bytesSeen >= kb * 1024).length;
    const worthwhile = Math.min(spareCores, earned);
    const wanted = Math.max(worthwhile, native ? 1 : 0);
    const added = children.length < wanted ? start('plain') : undefined;
    if (added) {
      children.push(added);
      // This process would wait while the child starts. If loading fails, it does so again when needed.
      (native ?? sources[0])?.language.loadResolving?.().catch(() => undefined);
    }
    if (wanted === 0) return undefined;
    return children.toSorted((a, b) => a.backlogBytes() - b.backlogBytes())[0];
  }

  function jobOf({ language, extension, bytes, group, generated }: Source): Job {
    return { task, language: language.id, extension, bytes, group, generated };
  }

  /** For work in this process. Signals and timers are heard before it. */
  function inTurnHere<Value>(work: () => Promise<Value>): Promise<Value> {
    return here(async () => {
      await new Promise((resolve) => setImmediate(resolve));
      if (isClosed) throw stopped();
      return work();
    });
  }

  /** Undefined if, by its turn, there is enough to do for a child. */
  function runHere(sources: readonly Source[]): Promise<JobResult[] | undefined> {
    return inTurnHere(async () => {
      if (childFor(sources)) return undefined;
      const results: JobResult[] = [];
      for (const source of sources) results.push(await runJob(jobOf(source)));
      return results;
    });
  }

  async function resultOf(
    source: Source,
    ending: Ending | undefined,
    at: number,
  ): Promise<JobResult> {
    if (isClosed) throw stopped();
    if (ending?.kind === 'died') return failureOf(problemOfDeath(ending.signal), source.bytes);
    if (ending?.kind === 'never_started') canStart = false;
    // What threw there throws here too, as the error that it is.
    const reply = ending?.kind === 'answered' ? ending.replies[at] : undefined;
    return reply ?? inTurnHere(() => runJob(jobOf(source)));
  }

  async function runAlone(source: Source): Promise<JobResult> {
    const ending = await alone(async () =>
      (solitary = solitary?.isAlive() ? solitary : start('watched'))?.run([jobOf(source)]),
    );
    return resultOf(source, ending, 0);
  }

  async function runTogether(sources: readonly Source[]): Promise<JobResult[]> {
    if (sources.length === 0) return [];
    const child = childFor(sources);
    if (!child) return (await runHere(sources)) ?? runTogether(sources);
    const ending = await child.run(sources.map(jobOf));
    // Any job of a dead child may have been the cause, so each is tried again with no other beside it.
    return Promise.all(
      sources.map((source, at) =>
        ending.kind === 'died' ? runAlone(source) : resultOf(source, ending, at),
      ),
    );
  }

  async function outline(sources: readonly Source[]): Promise<JobResult<Found>[]> {
    bytesSeen += sizeOf(sources);
    const risky = sources.map(isRisky);
    const [ofRisky, ofOthers] = await Promise.all([
      Promise.all(sources.filter((_, at) => risky[at]).map(runAlone)),
      runTogether(sources.filter((_, at) => !risky[at])),
    ]);
    return risky.map((is) => (is ? ofRisky : ofOthers).shift() ?? '') as JobResult<Found>[];
  }

  function release(): void {
    for (const child of [...children, solitary]) child?.kill();
    children = [];
    solitary = undefined;
    bytesSeen = 0;
  }

  function close(): void {
    isClosed = true;
    release();
  }

  return { outline, release, close };
}
