import { appendToFile, writeFileAtomically } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { literal } from '../markdown';
import type { Policy } from '../policy';
import { clearAlert, raiseAlert, readAlert } from './attention';
import { dashboardOf, MARKDOWN_VERSION } from './dashboard';
import { FleetExit } from './exit-codes';
import {
  createRunFolder,
  FORMAT_VERSION,
  linkLatest,
  pruneRuns,
  RUN_FILES,
  type RunFolder,
} from './history';
import { openTimings, type Timings } from './timings';

export interface Invocation {
  readonly command: string;
  readonly args: readonly string[];
  readonly version: string;
  /** The user's name on this machine. */
  readonly actor: string;
}

export interface Ending {
  readonly exitCode: number;
  readonly headline: string;
  /** Markdown, below the headline. */
  readonly details: string;
  readonly state: object;
}

/** Writes one run's files. All of it is synchronous, so that it works while the process exits. */
export interface Recorder {
  readonly folder: RunFolder;
  readonly timings: Timings;
  log(file: 'invariants' | 'errors', records: readonly object[]): void;
  /** Adds to the manifest. */
  note(fields: object): void;
  end(ending: Ending): void;
}

function toYaml(fields: object): string {
  const options = { aliasDuplicateObjects: false, compat: 'yaml-1.1', lineWidth: 0 };
  const masked = (_key: unknown, value: unknown): unknown =>
    typeof value === 'string' ? maskCredentials(value) : value;
  return stringify({ format_version: FORMAT_VERSION, ...fields }, masked, options);
}

function settleAlert(
  state: string,
  { id, command }: RunFolder,
  { exitCode, headline }: Ending,
): void {
  if (exitCode === FleetExit.Clean) clearAlert(state, command);
  if (exitCode === FleetExit.Attention || exitCode === FleetExit.Skipped)
    raiseAlert(state, { exit_code: exitCode, subcommand: command, runid: id, summary: headline });
}

export function openRecorder(state: string, policy: Policy, invocation: Invocation): Recorder {
  const { command, args, version, actor } = invocation;
  const startedAt = new Date();
  const folder = createRunFolder(state, command, startedAt);
  chmodSync(state, 0o700);
  const pathOf = (file: keyof typeof RUN_FILES): string => join(folder.path, RUN_FILES[file]);
  const timings = openTimings();
  let manifest = {};
  function note(fields: object): void {
    manifest = { ...manifest, ...fields };
    writeFileAtomically(pathOf('manifest'), toYaml({ ...manifest, config: policy }));
  }
  note({
    run_id: folder.id,
    command,
    arguments: args,
    version,
    actor,
    started_at: startedAt.toISOString(),
    exit_code: null,
    headline: null,
  });
  for (const file of ['invariants', 'errors'] as const)
    writeFileAtomically(pathOf(file), `${JSON.stringify({ format_version: FORMAT_VERSION })}\n`);
  return {
    folder,
    timings,
    note,
    log(file, records): void {
      const time = new Date().toISOString();
      const lines = records.map((record) => `${JSON.stringify({ time, ...record })}\n`);
      if (lines.length > 0) appendToFile(pathOf(file), lines.join(''));
    },
    end(ending): void {
      const { exitCode, headline, details } = ending;
      const endedAt = new Date();
      writeFileAtomically(pathOf('state'), toYaml(ending.state));
      writeFileAtomically(
        pathOf('summary'),
        `${MARKDOWN_VERSION}# ${command} ${folder.id}\n\n${literal(headline)}\n${details}`,
      );
      note({
        finished_at: endedAt.toISOString(),
        duration_ms: endedAt.getTime() - startedAt.getTime(),
        timings_ms: timings.totals(),
        exit_code: exitCode,
        headline,
      });
      linkLatest(state, folder);
      settleAlert(state, folder, ending);
      pruneRuns(state, command, policy.defaults.retain_runs, readAlert(state)?.runid);
      refreshDashboard(state);
    },
  };
}

export function refreshDashboard(state: string): void {
  writeFileAtomically(join(state, 'dashboard.md'), dashboardOf(state));
}
