import { createSimulator } from '@codegenie/github-simulator';
import { git, writeFiles } from '@codegenie/testing';
import { join } from 'node:path';
import { HOST, makeSandbox } from './sandbox';

export const READY = { reviewDecision: 'APPROVED' };

const servers: { close(): Promise<void> }[] = [];

afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

/** A sandbox whose `gh` reaches a simulated GitHub, which has `acme/api`. That is listed, and cloned. */
export async function makeHosted({ standIn = true, host = HOST } = {}) {
  const box = makeSandbox();
  const world = createSimulator(box.home, { host });
  const server = await world.serve({ standIn });
  servers.push(server);
  Object.assign(box.env, server.env);
  writeFiles(box.home, { '.gitconfig': '[user]\n\tname = me\n\temail = me@example.test\n' });
  const api = world.addRepository('acme/api');
  const clone = join(box.code, 'api');
  git(box.home, 'clone', '-q', api.bare.path, clone);
  git(clone, 'remote', 'set-url', 'origin', `https://${host}/acme/api.git`);
  box.list('acme/api');

  /** A linked worktree on a pull request's branch. */
  function addWorktree(branch: string, name = 'api-topic') {
    git(clone, 'fetch', '-q', api.bare.path, `refs/heads/${branch}:refs/heads/${branch}`);
    git(clone, 'worktree', 'add', '-q', join(box.code, name), branch);
    return join(box.code, name);
  }

  /** Gives each command something to do. */
  function addChores() {
    const [ready, behind, stale, finished] = api.addPulls([
      { ...READY, title: 'Ready', branch: 'ready' },
      { title: 'Behind', branch: 'behind', mergeState: 'BEHIND' },
      { title: 'Stale', branch: 'stale', age: 100 },
      { title: 'Finished', branch: 'finished', age: 40 },
    ]);
    api.merge(finished, { age: 30 });
    return { ready, behind, stale, finished, worktree: addWorktree('finished') };
  }

  const changes = (): string[] => world.changes.map(({ name }: { name: string }) => name);
  return { ...box, world, api, clone, addWorktree, addChores, changes };
}
