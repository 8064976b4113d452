// Makes some planned fixes together in a scratch copy, and proves the result.
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { raisedBy, withRanges } from './edit/ranges';
import type { Files } from './files';
import type { Plan } from './plan/plan';
import { changedSource, newGap, outOfSync } from './proof/checks';
import { describeDifference, differenceOf } from './proof/movement';
import { prove } from './proof/prove';
import type { Manager } from './recipe';
import type { FlawsOf, Obstacle } from './report';
import { snapshotOf, type Snapshot } from './snapshot';
import type { Verifier } from './verify';

export interface Proved {
  readonly after: Snapshot;
  readonly checks: readonly string[];
}

export type Failure = Obstacle & { readonly isAboutVersions?: boolean };

/** Any other error is a bug, or a signal, and ends the run. */
export function obstacleIn(error: unknown): Obstacle {
  if (!(error instanceof CodegenieError) || error.code === 'CANCELLED') throw error;
  const hasRun = error.code === 'CHECK_FAILED' || error.code === 'EXEC_TIMEOUT';
  return { reason: hasRun ? 'failed' : 'declined', message: error.message, hint: error.hint };
}

async function withNeeds(snapshot: Snapshot, manager: Manager): Promise<Snapshot> {
  return { ...snapshot, needs: await manager.needsIn?.(snapshot.files) };
}

export interface Baseline {
  readonly tool: string | null;
  /** What the tool makes of the lock when it is asked to change nothing. */
  readonly snapshot: Snapshot;
  readonly note: string | undefined;
}

/** Dropping unused entries is the only change of its own that a tool may make. */
export async function baselineOf(
  manager: Manager,
  file: string,
  before: Snapshot,
): Promise<Baseline> {
  const tool = (await manager.findTool?.()) ?? null;
  const files = (await manager.relock?.(before.files, [])) ?? before.files;
  if (files.read(file).equals(before.files.read(file)))
    return { tool, snapshot: await withNeeds(before, manager), note: undefined };
  const after = await withNeeds(await snapshotOf(files), manager);
  const { removed, added } = differenceOf(before, after);
  const comparison = { before, after, moves: [] };
  const problem =
    added.length > 0
      ? describeDifference({ removed, added })
      : (newGap(comparison) ?? outOfSync(comparison) ?? changedSource(comparison));
  const name = tool ?? 'the tool';
  if (problem !== undefined)
    throw new CodegenieError(
      'SETUP_NEEDED',
      `${name} changes ${file} even when asked for nothing: ${problem}`,
      'install with it and commit the lock, or put the version that wrote the lock on PATH',
    );
  const what =
    removed.length > 0
      ? `drops unused entries (${describeDifference({ removed, added })})`
      : 'rewrites some lines, and moves no package';
  return { tool, snapshot: after, note: `Whatever it is asked, ${name} ${what} in ${file}.` };
}

export interface Means {
  readonly manager: Manager;
  readonly flawsOf: FlawsOf | undefined;
  readonly verifier: Verifier | undefined;
}

/** The slow checks: the tool's own, and the tests. Gives those that passed. */
export async function confirm(
  files: Files,
  { manager, verifier }: Means,
): Promise<Result<string[], Obstacle>> {
  try {
    const frozen = await manager.checkFrozen?.(files);
    const tested = await verifier?.check(files);
    return ok([...(frozen ? [`"${frozen}" passes`] : []), ...(tested ? [tested] : [])]);
  } catch (error) {
    return err(obstacleIn(error));
  }
}

export async function attempt(
  plans: readonly Plan[],
  before: Snapshot,
  means: Means,
  isThorough: boolean,
): Promise<Result<Proved, Failure>> {
  const { manager, flawsOf } = means;
  const moves = plans.flatMap((plan) => plan.moves);
  try {
    const edited = await withRanges(before.files, raisedBy(moves));
    const files = (await manager.relock?.(edited, moves)) ?? edited;
    const after = await withNeeds(await snapshotOf(files), manager);
    const proof = await prove({ before, after, moves, targets: plans, flawsOf });
    if (!proof.ok)
      return err({
        reason: 'failed',
        hint: 'make this change by hand, and review it',
        ...proof.problem,
      });
    const confirmed = isThorough ? await confirm(files, means) : ok([]);
    return confirmed.ok ? ok({ after, checks: [...proof.value, ...confirmed.value] }) : confirmed;
  } catch (error) {
    return err(obstacleIn(error));
  }
}
