// The same proof, for a change that someone else made in a work tree.
import { err, ok, type Result } from '@codegenie/errors';
import { obstacleIn } from './attempt';
import { fixOf } from './describe-fix';
import { filesIn } from './files';
import { managerFor } from './managers';
import type { FixOptions } from './options';
import type { Plan } from './plan/plan';
import { differenceOf } from './proof/movement';
import { prove } from './proof/prove';
import type { Manager, Move } from './recipe';
import type { Fix, FlawsOf, Unfixed } from './report';
import { openScratch } from './scratch/workbench';
import { snapshotOf, type Locked, type Snapshot } from './snapshot';
import { isNamed } from './targets';
import { verifierFor } from './verify';
import { flawsIn, repositoryAt } from './vulnerabilities';

export interface Work {
  /** The commit that the work started from. */
  readonly base: string;
  /** What it has to fix. */
  readonly subjects: readonly Pick<Unfixed, 'package' | 'file' | 'advisories'>[];
  /** The folder of the store. By default, the user's own. */
  readonly advisories?: string | undefined;
}

/** The copy, and whichever of the packages above it are gone too, may each have moved or been dropped. */
function movesOf(row: Locked, before: Snapshot, after: Snapshot): Move[] {
  const { removed, added } = differenceOf(before, after);
  const gone = new Set([row]);
  for (const { purl, file } of gone)
    for (const parent of removed)
      if (parent.file === file && parent.depends_on.includes(purl)) gone.add(parent);
  return [...gone].reverse().map(({ name, version, file }) => {
    const to = added.find((one) => one.name === name && one.file === file)?.version ?? '';
    return { name, from: version, to, askers: [], forced: [] };
  });
}

async function proveBetween(
  root: string,
  [before, after]: readonly [Snapshot, Snapshot],
  work: Work,
  flawsOf: FlawsOf | undefined,
  options: FixOptions,
): Promise<Result<Fix[], string>> {
  const plans: Plan[] = [];
  for (const { package: one, file, advisories } of work.subjects) {
    const row = before.packages.find(
      (row) => row.file === file && row.version === one.version && isNamed(row, one.name),
    );
    if (row === undefined) return err(`${file} has no ${one.name} ${one.version} in ${work.base}`);
    plans.push({ row, flaws: advisories, moves: movesOf(row, before, after) });
  }
  const proof = await prove({
    before,
    after,
    flawsOf,
    targets: plans,
    moves: plans.flatMap(({ moves }) => moves),
  });
  if (!proof.ok) return err(proof.problem.message);
  const scratch = openScratch(root, options);
  try {
    const fixes: Fix[] = [];
    const managers: Manager[] = [];
    for (const [file, row] of new Map(plans.map((plan) => [plan.row.file, plan.row]))) {
      const manager = await managerFor(row, after.files, scratch, options);
      if (!manager.ok) return err(manager.problem.message);
      managers.push(manager.value);
      const tool = (await manager.value.findTool?.()) ?? null;
      const frozen = await manager.value.checkFrozen?.(after.files);
      const round = {
        before,
        after,
        tool,
        flawsOf,
        plans,
        checks: [...proof.value, ...(frozen ? [`"${frozen}" passes`] : [])],
      };
      for (const plan of plans.filter((one) => one.row.file === file))
        fixes.push(...[(await fixOf(plan, round)) ?? []].flat());
    }
    if (!options.verify) return ok(fixes);
    // The tests need the packages at the root, even if none of those has changed.
    const others = before.packages.filter(
      ({ file }) => !file.includes('/') && !plans.some(({ row }) => row.file === file),
    );
    for (const row of new Map(others.map((one) => [one.file, one])).values()) {
      const manager = await managerFor(row, after.files, scratch, options);
      if (manager.ok) managers.push(manager.value);
    }
    const project = { root, files: before.files, managers };
    const verifier = verifierFor(options.verify, project, scratch, options);
    const tested = await verifier.check(after.files);
    if (tested === undefined) return err(verifier.notes.join('\n'));
    return ok(fixes.map((fix) => ({ ...fix, checks: [...fix.checks, tested] })));
  } catch (error) {
    return err(obstacleIn(error).message);
  } finally {
    await scratch.close();
  }
}

/** Compares the work tree with `base`. Gives the fixes that it proves, or why it proves none. With `verify`, the tests have to pass. */
export async function proveChanges(
  path: string,
  work: Work,
  options: FixOptions,
): Promise<Result<Fix[], string>> {
  const repository = repositoryAt(path, work.advisories, options);
  const { root, files } = await repository.know(['dependencies']);
  const { base, changed } = await repository.changesSince(work.base);
  const committed = await repository.readCommitted(base, changed);
  const kept = files.filter((file) => !changed.includes(file));
  const old = [...committed].reduce(
    (all, [file, bytes]) => all.with(file, bytes),
    filesIn(root, kept),
  );
  const snapshots = [await snapshotOf(old), await snapshotOf(filesIn(root, files))] as const;
  return repository.withAdvisories((store) =>
    store === undefined && work.subjects.some(({ advisories }) => advisories.length > 0)
      ? Promise.resolve(err('there are no advisories to check it against'))
      : proveBetween(root, snapshots, work, store && flawsIn(store), options),
  );
}
