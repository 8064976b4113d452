import { compareDigests, YAML_FILE, type ArtifactDigests } from '@codegenie/audit';
import {
  isTraceCurrent,
  logExecution,
  type ProbeExecution,
  type Trace,
} from '@codegenie/coordinator';
import type { Envelope } from '@codegenie/schema';
import type { ArtifactMemo } from './artifact-memo';
import type { Recorder } from './recorder';
import { blobsOf, type Session } from './session';

const MEMO = 'last-run-v2';

export const VERSION_FILE = 'schema-version.txt';
export const INVALID_FILE = `${YAML_FILE}.invalid`;

export interface Run {
  readonly session: Session;
  readonly record: Recorder;
  readonly last: LastRun | undefined;
  readonly artifact: ArtifactMemo;
  /** Without it, a run that finds nothing changed leaves no trace. */
  readonly recordsRepeat: boolean;
  /** Undefined unless the caller fixed it. */
  readonly generatedAt: string | undefined;
}

export interface Published {
  readonly envelope: Envelope;
  readonly executions: Readonly<Record<string, ProbeExecution>>;
  readonly digests: ArtifactDigests;
}

export interface LastRun extends Published {
  readonly trace: Trace;
  /** Those of the cache, with their signatures, so that damage is noticed and repaired without opening them. */
  readonly files: readonly string[];
  readonly signatures: string;
}

function signaturesOf({ cache }: Session, files: readonly string[]): string {
  return files.map((name) => cache?.folder.signatureOf(name)).join();
}

export async function rememberRun(
  session: Session,
  run: Omit<LastRun, 'files' | 'signatures'>,
): Promise<void> {
  const files = blobsOf(run.executions).flatMap((blob) => session.cache?.filesOf?.(blob) ?? []);
  const lastRun: LastRun = { ...run, files, signatures: signaturesOf(session, files) };
  await session.cache?.memos.write(MEMO, Buffer.from(JSON.stringify(lastRun)));
}

/** Undefined unless the cache holds all of its entries as it left them. */
export function recallRun(session: Session): LastRun | undefined {
  const memo = session.cache?.memos.read(MEMO);
  const last = memo && (JSON.parse(memo.toString()) as LastRun);
  return last && last.signatures === signaturesOf(session, last.files) ? last : undefined;
}

async function isStillTrue(last: LastRun, { session, generatedAt }: Run): Promise<boolean> {
  return (
    last.envelope.repo.git_commit === session.plan.files.listing.gitCommit &&
    (generatedAt === undefined || generatedAt === last.envelope.generated_at) &&
    (await isTraceCurrent(session.plan, last.trace))
  );
}

function isArtifactIntact(last: LastRun, { session, artifact }: Run): boolean {
  const { context } = session.site;
  return (
    compareDigests(last.digests, artifact.digestsOnDisk()).length === 0 &&
    context.read(VERSION_FILE)?.toString() === `${last.envelope.schema_version}\n` &&
    !context.has(INVALID_FILE)
  );
}

function asRepeat(execution: ProbeExecution): ProbeExecution {
  if (execution.kind === 'skipped' || !execution.blob) return execution;
  return { kind: 'cache_hit', key: execution.key, blob: execution.blob, wallClockMs: 0 };
}

/**
 * The short way: if every key equals the last run's and its artifact is intact, only a record is
 * added. No blob is opened, and no probe, zod or YAML code is loaded.
 */
export async function repeatLastRun(run: Run): Promise<Published | undefined> {
  const { session, last } = run;
  if (!last || !(await isStillTrue(last, run))) return undefined;
  const executions = Object.fromEntries(
    Object.entries(last.executions).map(([name, execution]) => [name, asRepeat(execution)]),
  );
  const isRecorded = await session.site.context.withLock(() => {
    if (!isArtifactIntact(last, run)) return false;
    if (run.recordsRepeat) run.record(executions, last.digests, last.trace.languages);
    return true;
  });
  if (!isRecorded) return undefined;
  for (const [name, execution] of Object.entries(executions))
    logExecution(session.site.logger, name, execution);
  return { envelope: last.envelope, executions, digests: last.digests };
}
