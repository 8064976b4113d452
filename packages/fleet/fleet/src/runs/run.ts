import { CodegenieError, messageOf } from '@codegenie/errors';
import { whileLocked, type LockOptions } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { join } from 'node:path';
import {
  applyChecks,
  obstacleIn,
  type Check,
  type CheckRecord,
  type CheckSettings,
} from '../checks/check';
import { checkHint, isCheckName, type CheckName } from '../checks/names';
import type { Fleet } from '../fleet';
import { listUnder } from '../markdown';
import { rulesFor } from '../policy';
import type { Repository } from '../repos/repository';
import { exitCodeFor, FleetExit, type Signs } from './exit-codes';
import { RUNNING, type RunFolder } from './history';
import { openRecorder, type Ending, type Invocation, type Recorder } from './recorder';

/** How a run tells its user what is going on. */
export interface Reporter {
  info(message: string): void;
  warn(message: string): void;
  progress(done: number, total: number, latest: string): void;
}

export interface RunOptions extends Invocation {
  readonly skipChecks: readonly string[];
  /** How long to wait for any one lock. */
  readonly lockTimeoutMs: number;
  reporterFor(folder: RunFolder): Reporter;
}

/** What a command's work comes to. Skips, errors and overrides are added by the run. */
export interface Outcome extends Omit<Ending, 'exitCode'> {
  readonly attention: Signs['attention'];
}

export interface Run extends RunFolder {
  readonly fleet: Fleet;
  readonly reporter: Reporter;
  readonly lock: LockOptions;
  /** Adds to the manifest. */
  note(fields: object): void;
  /** Counts the time until its result is called towards a phase in the manifest. `timed` does both. */
  readonly startPhase?: (phase: string) => () => void;
  settingsFor(repository?: Repository): CheckSettings;
  /**
   * Logs checks, and gives the one that drops their target, if any. A failure throws. A skip
   * counts towards the exit code unless it is of a pull request, where it is only "not yet".
   */
  accept(records: readonly CheckRecord[]): CheckRecord | undefined;
  /** Applies checks and accepts them. `target` is by default the repository's name. */
  check<Subject>(
    checks: readonly Check<Subject>[],
    subject: Subject,
    repository?: Repository,
    target?: string,
  ): Promise<CheckRecord | undefined>;
  /** Drops a target for want of facts. */
  skip(target: string, reason: string): void;
  /** Something failed for one target, and the rest go on. The run will need attention. */
  error(target: string, problem: unknown): void;
  /** Holds the lock of one resource, such as `merge`. */
  holding<Value>(resource: string, work: () => Promise<Value>): Promise<Value>;
}

interface Tally {
  readonly skipped: { target: string; reason: string }[];
  readonly errors: { target: string; message: string }[];
  readonly suppressed: Set<string>;
}

function checkNamed(name: string): CheckName {
  if (isCheckName(name)) return name;
  throw new CodegenieError('BAD_USAGE', `there is no check "${name}"`, checkHint(name));
}

function openRun(fleet: Fleet, options: RunOptions, recorder: Recorder, tally: Tally): Run {
  const flagged = options.skipChecks.map(checkNamed);
  const reporter = options.reporterFor(recorder.folder);
  const onWait = (holder: string): void => reporter.warn(`waiting for ${holder}`);
  const run: Run = {
    ...recorder.folder,
    fleet,
    reporter,
    lock: {
      purpose: `${options.command} ${recorder.folder.id}`,
      timeoutMs: options.lockTimeoutMs,
      onWait,
    },
    note: (fields) => recorder.note(fields),
    startPhase: recorder.timings.startPhase,
    settingsFor: (repository) => ({ ...rulesFor(fleet.policy, repository), flagged }),
    accept(records) {
      recorder.log('invariants', records);
      for (const { check, verdict, reason } of records) {
        if (verdict !== 'suppressed' || tally.suppressed.has(check)) continue;
        tally.suppressed.add(check);
        reporter.warn(`the check ${check} is ${reason}`);
      }
      const obstacle = obstacleIn(records);
      if (obstacle?.verdict === 'fail') {
        const [problem = '', hint = 'see invariants.log'] = obstacle.reason.split(/; (.*)/s);
        throw new CodegenieError('CHECK_FAILED', `${obstacle.check}: ${problem}`, hint);
      }
      if (obstacle && !obstacle.check.startsWith('pr.'))
        run.skip(obstacle.target, `${obstacle.check}: ${obstacle.reason}`);
      return obstacle;
    },
    check: async (checks, subject, repository, target = repository?.name ?? 'fleet') =>
      run.accept(await applyChecks(checks, subject, target, run.settingsFor(repository))),
    skip(target, reason) {
      tally.skipped.push({ target, reason });
      reporter.warn(`skipped ${target}: ${reason}`);
    },
    error(target, problem) {
      const error = { target, message: maskCredentials(messageOf(problem)) };
      tally.errors.push(error);
      recorder.log('errors', [error]);
      reporter.warn(`${target}: ${error.message}`);
    },
    holding(resource, work) {
      const endWait = recorder.timings.startPhase('lock_wait');
      return whileLocked(join(fleet.places.state, 'locks', resource), run.lock, () => {
        endWait();
        return work();
      });
    },
  };
  run.accept(
    flagged.map((check) => ({
      check,
      target: 'fleet',
      verdict: 'suppressed',
      reason: 'suppressed by --skip-check',
    })),
  );
  for (const doubt of fleet.doubts) reporter.warn(doubt);
  for (const { line, reason } of fleet.badLines) run.skip(`${fleet.listPath}:${line}`, reason);
  return run;
}

function endingOf(
  outcome: Omit<Ending, 'exitCode'>,
  { skipped, errors, suppressed }: Tally,
  exitCode: number,
): Ending {
  const counts = Object.entries({
    failed: errors.length,
    skipped: skipped.length,
    overridden: suppressed.size,
  });
  const extras = counts
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `; ${count} ${what}`);
  return {
    exitCode,
    headline: outcome.headline + extras.join(''),
    details:
      outcome.details +
      listUnder(
        'Failed',
        errors.map(({ target, message }) => `${target}: ${message}`),
      ) +
      listUnder(
        'Skipped',
        skipped.map(({ target, reason }) => `${target}: ${reason}`),
      ) +
      listUnder('Overridden checks', [...suppressed]),
    state: { ...outcome.state, skipped, errors, overridden: [...suppressed] },
  };
}

/** Does one command's work as a recorded run. An error or an exit in mid-run is recorded too. */
export async function recordRun(
  fleet: Fleet,
  options: RunOptions,
  work: (run: Run) => Promise<Outcome>,
): Promise<Ending & RunFolder> {
  options.skipChecks.forEach(checkNamed);
  const recorder = openRecorder(fleet.places.state, fleet.policy, options);
  const tally: Tally = { skipped: [], errors: [], suppressed: new Set() };
  const endEarly = (exitCode: number, headline: string): void =>
    recorder.end(endingOf({ headline, details: '', state: {} }, tally, exitCode));
  const onExit = (exitCode: number): void => endEarly(exitCode, 'interrupted');
  process.on('exit', onExit);
  try {
    const lock = { purpose: options.command, timeoutMs: 0 };
    const outcome = await whileLocked(join(recorder.folder.path, RUNNING), lock, () =>
      work(openRun(fleet, options, recorder, tally)),
    );
    const exitCode = exitCodeFor({
      attention: tally.errors.length > 0 ? 'major' : outcome.attention,
      hasSkips: tally.skipped.length > 0,
      hasOverrides: tally.suppressed.size > 0,
    });
    const ending = endingOf(outcome, tally, exitCode);
    recorder.end(ending);
    return { ...ending, ...recorder.folder };
  } catch (error) {
    const message = maskCredentials(messageOf(error));
    recorder.log('errors', [{ target: 'fleet', message }]);
    endEarly(FleetExit.Failed, message);
    throw error;
  } finally {
    process.off('exit', onExit);
  }
}
