import { createWorkspace, withMirror, workspacePath } from '@codegenie/fleet';
import { makeBench } from '@codegenie/fleet-testing';
import { writeFiles } from '@codegenie/testing';
import { chmodSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { report, type Session } from '../src';

function openWorkspace({ git, run, store }: Session, label: string) {
  const [repository] = run.fleet.repositories;
  const source = { git, store, repository, url: repository.url, lock: run.lock };
  return withMirror(source, async (mirror) =>
    createWorkspace(git, mirror, workspacePath(run.fleet, repository, label), {
      owner: run,
      commit: await mirror.fetch('HEAD'),
      remoteBranches: {},
    }),
  );
}

test("a run removes what a dead one left, and not what is kept, in use or the user's own", async () => {
  const { home, run } = makeBench('worktree_root: ~/spaces');
  const root = join(home, 'spaces');
  const own = ['notes', 'notes.disposable'];
  writeFiles(root, { 'notes/a': '', 'notes.disposable': '' });
  const names = { left: '', kept: '' };
  await run(async (session) => {
    const left = await openWorkspace(session, 'left');
    const kept = await openWorkspace(session, 'kept');
    Object.assign(names, { left: basename(left.path), kept: basename(kept.path) });
    kept.keep();
    writeFiles(left.path, { 'modules/a': '' });
    chmodSync(join(left.path, 'modules'), 0o555);
    await run(report, { command: 'other' });
    expect(readdirSync(root)).toEqual([names.kept, names.left, `${names.left}.disposable`, ...own]);
    return report(session);
  });
  await run(report);
  expect(readdirSync(root)).toEqual([names.kept, ...own]);
});
