import { err, type Result } from '@codegenie/errors';
import { collect } from '@codegenie/gather';
import { recordedGaps, selectGaps } from '@codegenie/probes/facts';
import { unfixedOf } from './explain';
import { filesIn } from './files';
import { fixFile } from './fix-file';
import { managerFor } from './managers';
import type { FixOptions, Goal } from './options';
import type { Manager } from './recipe';
import { differenceOf } from './proof/movement';
import type { Fix, FixPlan, Obstacle, Unfixed } from './report';
import { runtimeNotes } from './runtimes';
import { homeOf, openScratch } from './scratch/workbench';
import { snapshotOf, type Snapshot } from './snapshot';
import { checkUpgrade, isNamed, targetsOf, type Target } from './targets';
import { verifierFor } from './verify';
import { workspaceAbove } from './workspace-above';

/** Such as an action or a language's own library, which no lock lists. */
function withoutRow(goal: Goal, targets: readonly Target[]): Unfixed[] {
  const findings = goal.kind === 'advisories' ? goal.findings : [];
  const left = new Map<string, Unfixed>();
  for (const { package: one, file, ...flaw } of findings) {
    if (
      targets.some(
        ({ row }) => row.file === file && row.version === one.version && isNamed(row, one.name),
      )
    )
      continue;
    const key = JSON.stringify([file, one]);
    const advisories = [...(left.get(key)?.advisories ?? []), flaw];
    const message = `no package manager moves ${one.name} in ${file}`;
    const hint = `edit it yourself; "codegenie vulns ${flaw.id}" has the version and the line`;
    left.set(key, { package: one, file, advisories, reason: 'unsupported', message, hint });
  }
  return [...left.values()];
}

type Opened = readonly [file: string, manager: Result<Manager, Obstacle>];

function inputsLast(managers: Iterable<Opened>): Opened[] {
  const rankOf = ([, manager]: Opened): number => (manager.ok && manager.value.isInput ? 1 : 0);
  return [...managers].sort((a, b) => rankOf(a) - rankOf(b));
}

async function notesOf(
  fixed: readonly (readonly [file: string, manager: Manager])[],
  before: Snapshot,
  after: Snapshot,
): Promise<string[]> {
  const notes: string[] = [];
  for (const [, manager] of fixed)
    notes.push(...((await manager.notesOn?.(before.files, after.files)) ?? []));
  // Each file once, though many may be joined to it.
  const runtimes = new Map(
    fixed.flatMap(([file, { runtime, joinedFiles = [file] }]) =>
      runtime ? joinedFiles.map((one) => [one, runtime] as const) : [],
    ),
  );
  const difference = differenceOf(before, after);
  for (const [file, runtime] of runtimes)
    notes.push(...(await runtimeNotes(runtime, file, difference, after.files)));
  return notes;
}

function byPlace(a: Fix | Unfixed, b: Fix | Unfixed): number {
  const keyOf = ({ file, package: { name } }: Fix | Unfixed): string => `${file}\0${name}`;
  return keyOf(a) === keyOf(b) ? 0 : keyOf(a) < keyOf(b) ? -1 : 1;
}

/**
 * Plans each fix, makes it in a scratch copy and proves it. Nothing in the repository changes:
 * `applyFixes` writes the result.
 */
export async function planFixes(path: string, goal: Goal, options: FixOptions): Promise<FixPlan> {
  const { signal } = options;
  const collected = await collect(path, {
    only: ['gaps'],
    cache: false,
    home: homeOf(options),
    signal,
  });
  const { root, roleOf = (): 'main' => 'main' } = collected;
  const first = await snapshotOf(filesIn(root, collected.files));
  const isUpgrade = goal.kind === 'upgrade';
  const rows = first.packages.filter(({ file }) => !isUpgrade || roleOf(file) === 'main');
  if (isUpgrade) checkUpgrade(goal, rows, first);
  const targets = await targetsOf(goal, rows, first);
  const ecosystems = isUpgrade
    ? rows.filter((row) => isNamed(row, goal.name)).map((row) => row.ecosystem)
    : [];
  const gaps = isUpgrade
    ? selectGaps(recordedGaps(collected.outputs, roleOf), {
        topics: ['packages'],
        ecosystems,
        packages: [goal.name],
      })
    : [];

  const scratch = openScratch(root, options);
  try {
    const wanted = new Set(targets.map(({ row }) => row.file));
    // The tests need the packages at the root, even if none of those is to change.
    const atRoot =
      options.verify && wanted.size > 0 ? rows.filter(({ file }) => !file.includes('/')) : [];
    const managers = new Map<string, Result<Manager, Obstacle>>();
    for (const row of [...targets.map((target) => target.row), ...atRoot])
      if (!managers.has(row.file)) {
        const above = workspaceAbove(root, row);
        managers.set(
          row.file,
          above ? err(above) : await managerFor(row, first.files, scratch, options),
        );
      }
    const opened = [...managers.values()].flatMap((one) => (one.ok ? one.value : []));
    const verifier =
      options.verify &&
      verifierFor(options.verify, { root, files: first.files, managers: opened }, scratch, options);

    const fixes: Fix[] = [];
    const unfixed = withoutRow(goal, targets);
    const notes: string[] = [];
    let snapshot = first;
    for (const [file, manager] of inputsLast(managers)) {
      if (!wanted.has(file)) continue;
      if (!manager.ok) {
        unfixed.push(
          ...targets
            .filter(({ row }) => row.file === file)
            .map((one) => unfixedOf(one, manager.problem)),
        );
        continue;
      }
      const job = {
        file,
        goal,
        first,
        options,
        verifier,
        manager: manager.value,
        flawsOf: goal.flawsOf,
      };
      const outcome = await fixFile(job, snapshot);
      ({ snapshot } = outcome);
      fixes.push(...outcome.fixes);
      unfixed.push(...outcome.unfixed);
      notes.push(...outcome.notes);
    }
    const fixed = [...managers].flatMap(([file, manager]) =>
      manager.ok && fixes.some((fix) => fix.file === file) ? [[file, manager.value] as const] : [],
    );
    notes.push(...(await notesOf(fixed, first, snapshot)));
    notes.push(...(verifier?.notes ?? []));
    return {
      root,
      fixes: fixes.sort(byPlace),
      unfixed: unfixed.sort(byPlace),
      notes: [...new Set(notes)],
      gaps,
      changes: snapshot.files.changes(),
    };
  } finally {
    await scratch.close();
  }
}
