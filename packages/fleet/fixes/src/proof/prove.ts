// A tool's exit code proves nothing, so the result is read again and compared with what was there.
import { err, ok, type Result } from '@codegenie/errors';
import { idsOf, isAmong } from '../flaws';
import type { FlawsOf } from '../report';
import { keyOf, labelOf, type Locked } from '../snapshot';
import { packageOf, type Target } from '../targets';
import {
  changedSource,
  downgrade,
  newGap,
  outOfSync,
  unrelatedMoves,
  type Comparison,
} from './checks';
import { differenceOf, indexOf } from './movement';

export interface Claim extends Comparison {
  /** The copies that are to be gone, with the flaws that are to go with them. */
  readonly targets: readonly Target[];
  readonly flawsOf: FlawsOf | undefined;
}

export interface Refutation {
  readonly message: string;
  /** Other versions might do better. */
  readonly isAboutVersions: boolean;
}

function isNamesake(a: Locked, b: Locked): boolean {
  return a.file === b.file && a.name === b.name;
}

async function stillThere({ before, after, targets, flawsOf }: Claim): Promise<string | undefined> {
  const now = indexOf(after);
  const { added } = differenceOf(before, after);
  for (const { row, flaws } of targets) {
    if (now.has(keyOf(row))) return `${labelOf(row)} is still in ${row.file}`;
    for (const next of added.filter((one) => isNamesake(one, row))) {
      const present = (await flawsOf?.(packageOf(next))) ?? [];
      const kept = flaws.filter((flaw) => isAmong(flaw, present));
      // It may stand for another copy, which had the flaw as well and was not to lose it.
      const isOther = targets.some(
        (other) =>
          other.row !== row &&
          isNamesake(other.row, row) &&
          !kept.some((flaw) => isAmong(flaw, other.flaws)),
      );
      if (kept.length > 0 && !isOther) return `${labelOf(next)} still has ${idsOf(kept)}`;
    }
  }
  return undefined;
}

async function newFinding({ before, after, flawsOf }: Claim): Promise<string | undefined> {
  if (flawsOf === undefined) return undefined;
  const { removed, added } = differenceOf(before, after);
  for (const row of added) {
    const old = await Promise.all(
      removed.filter((one) => isNamesake(one, row)).map(async (one) => flawsOf(packageOf(one))),
    );
    const brought = (await flawsOf(packageOf(row))).filter((flaw) => !isAmong(flaw, old.flat()));
    if (brought.length > 0) return `it would bring in ${labelOf(row)}, which has ${idsOf(brought)}`;
  }
  return undefined;
}

type Check = readonly [
  passed: string,
  check: (claim: Claim) => string | undefined | Promise<string | undefined>,
];

function checksFor({ targets, flawsOf, after }: Claim): Check[] {
  const hasFlaws = targets.some(({ flaws }) => flaws.length > 0);
  const hasLock = after.lockfiles.some(({ file }) => targets.some(({ row }) => row.file === file));
  return [
    ['no gap has appeared', newGap],
    [hasLock ? 'the lock agrees with its manifests' : 'no lock is put out of step', outOfSync],
    [hasFlaws ? 'the findings are gone' : 'the old version is gone', stillThere],
    ...(flawsOf ? [['no finding is new', newFinding] as const] : []),
    ['only the target and what it needs moved', unrelatedMoves],
    ['nothing was downgraded', downgrade],
    ['no source or digest changed', changedSource],
  ];
}

/** Gives the checks that passed, or the first that did not. */
export async function prove(claim: Claim): Promise<Result<string[], Refutation>> {
  const checks = checksFor(claim);
  for (const [, check] of checks) {
    const message = await check(claim);
    if (message !== undefined) return err({ message, isAboutVersions: check === newFinding });
  }
  return ok(checks.map(([passed]) => passed));
}
