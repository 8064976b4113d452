import { agentBench } from '@codegenie/fleet-testing';
import { git, writeFiles } from '@codegenie/testing';
import { openAgentPool } from '@codegenie/upkeep-kit/agents';

test("a clone's account is chosen through the user's SSH aliases, as a launcher does", async () => {
  const { home, clone, run, options } = agentBench();
  writeFiles(home, { '.ssh/config': 'Host work\n  HostName git.example.test\n' });
  git(clone(), 'remote', 'set-url', 'origin', 'git@work:acme/api.git');
  let project;
  await run(async (session) => {
    const [repository] = session.run.fleet.repositories;
    ({ project } = await openAgentPool(session.run, options).runnerFor(repository));
    return { headline: '', lines: [] };
  });
  expect(project).toMatchObject({
    remote: 'work/acme/api',
    aliases: [{ remote: 'git.example.test/acme/api' }],
  });
});
