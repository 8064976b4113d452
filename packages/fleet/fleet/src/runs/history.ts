import { CodegenieError, systemCodeOf } from '@codegenie/errors';
import { isLocked, listFolder, readFile } from '@codegenie/safe-fs';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';

export const FORMAT_VERSION = 1;

export const RUN_FILES = {
  summary: 'summary.md',
  state: 'state.yaml',
  invariants: 'invariants.log',
  errors: 'errors.log',
  manifest: 'manifest.yaml',
} as const;

/** Held for as long as a run lasts. */
export const RUNNING = '.running';
const RUN_NAME = /^(\d{8}T\d{6}Z)(?:\.(\d+))?-([a-z-]+)$/;

export interface RunFolder {
  readonly id: string;
  readonly command: string;
  readonly path: string;
}

const manifest = z.object({
  format_version: z.literal(FORMAT_VERSION),
  started_at: z.string(),
  exit_code: z.number().nullable(),
  headline: z.string().nullable(),
});

/** Oldest first. */
export function listRuns(state: string): RunFolder[] {
  return (listFolder(join(state, 'runs')) ?? [])
    .flatMap(({ name }) => {
      const [, time, count, command] = RUN_NAME.exec(name) ?? [];
      if (time === undefined || command === undefined) return [];
      const run = {
        id: name.slice(0, -command.length - 1),
        command,
        path: join(state, 'runs', name),
      };
      return [{ run, order: time + (count ?? '').padStart(6, '0') }];
    })
    .sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order))
    .map(({ run }) => run);
}

/** Ids are the UTC time. A second run in one second, or after the clock was set back, counts up from the last. */
export function createRunFolder(state: string, command: string, now: Date): RunFolder {
  mkdirSync(join(state, 'runs'), { recursive: true, mode: 0o700 });
  const time = now.toISOString().replace(/[-:]|\.\d+/g, '');
  const [lastTime = '', lastCount = '1'] =
    listRuns(state)
      .findLast((run) => run.command === command)
      ?.id.split('.') ?? [];
  for (let count = lastTime < time ? 1 : Number(lastCount) + 1; ; count += 1) {
    const id = count === 1 ? time : `${lastTime < time ? time : lastTime}.${count}`;
    const path = join(state, 'runs', `${id}-${command}`);
    try {
      mkdirSync(path, { mode: 0o700 });
      return { id, command, path };
    } catch (error) {
      if (systemCodeOf(error) !== 'EEXIST') throw error;
    }
  }
}

export function isRunning({ path }: RunFolder): boolean {
  return isLocked(join(path, RUNNING));
}

export function readRunFile({ path }: RunFolder, file: keyof typeof RUN_FILES): string {
  const read = readFile(join(path, RUN_FILES[file]), 2 ** 29);
  if (read.ok) return String(read.value);
  throw new CodegenieError(
    'STATE_UNREADABLE',
    `${join(path, RUN_FILES[file])} is ${read.problem.replaceAll('_', ' ')}`,
    'that run did not finish; run its command again',
  );
}

/** Undefined if it is damaged, or from a later version. */
export function manifestOf(run: RunFolder): z.infer<typeof manifest> | undefined {
  try {
    return manifest.parse(parse(readRunFile(run, 'manifest')));
  } catch {
    return undefined;
  }
}

/** The newest run of a command that is not still going. */
export function latestRun(state: string, command: string): RunFolder | undefined {
  return listRuns(state).findLast((run) => run.command === command && !isRunning(run));
}

export function linkLatest(state: string, { command, path }: RunFolder): void {
  const draft = join(path, '.latest');
  symlinkSync(join('runs', basename(path)), draft);
  renameSync(draft, join(state, `latest-${command}`));
}

export function cronLogOf(state: string, { path }: RunFolder): string {
  return join(state, 'cron', `${basename(path)}.log`);
}

/** Keeps the newest runs of this command, so that a frequent command cannot push out a rare one. */
export function pruneRuns(
  state: string,
  command: string,
  keep: number,
  alertId: string | undefined,
): void {
  const surplus = listRuns(state)
    .filter((run) => run.command === command)
    .slice(0, -keep);
  for (const run of surplus.filter((one) => one.id !== alertId && !isRunning(one))) {
    rmSync(run.path, { recursive: true, force: true });
    rmSync(cronLogOf(state, run), { force: true });
  }
}
