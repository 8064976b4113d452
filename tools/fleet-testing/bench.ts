import { openPrograms } from '@codegenie/exec-allowlist';
import { loadFleet, loadSetup, openGit, recordRun, type Selection } from '@codegenie/fleet';
import { openGitHub } from '@codegenie/github';
import { createSimulator } from '@codegenie/github-simulator';
import { git, makeFolder, writeFiles } from '@codegenie/testing';
import { openSession, type Printed, type Session } from '@codegenie/upkeep-kit';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const DAY = 86_400_000;

interface Options extends Selection {
  apply?: boolean;
  command?: string;
  skipChecks?: string[];
}

/** A simulated GitHub with `acme/api`, and a home whose list has every repository on it. */
export function makeBench(policy = '') {
  const home = makeFolder({
    '.config/codegenie/fleet.yaml': policy,
    '.gitconfig': '[user]\n\tname = me\n\temail = me@example.test\n[maintenance]\n\tauto = false\n',
  });
  const world = createSimulator(home);
  const env = { PATH: process.env.PATH, HOME: home, GH_HOST: world.host, ...world.gitEnv };

  async function run(
    command: (session: Session) => Promise<Printed>,
    { apply = false, command: name = 'job', skipChecks = [], ...selection }: Options = {},
  ) {
    const list = Buffer.from(world.repositories.map(({ slug }) => slug).join('\n'));
    const fleet = loadFleet(loadSetup({ env }), { list, ...selection });
    const reporter = { info() {}, warn() {}, progress() {} };
    const options = {
      command: name,
      args: [],
      version: '1',
      actor: 'me',
      skipChecks,
      lockTimeoutMs: 0,
      reporterFor: () => reporter,
    };
    const means = {
      github: openGitHub(world),
      git: openGit(openPrograms({ git: '' }, env), env),
      store: join(home, 'store'),
      apply,
      now: world.now,
    };
    const sentBefore = world.mutationsSent().length;
    const { exitCode, headline, state } = await recordRun(fleet, options, async (one) =>
      command(await openSession({ ...means, run: one })),
    );
    if (!apply) expect(world.mutationsSent()).toHaveLength(sentBefore);
    const { plan = [], ...rest } = state;
    const lines = plan.map(
      (step) =>
        `${step.result ? `${step.verb} ${step.result}` : step.verb} ${step.target.replace('acme/api', '')}: ${step.problem ?? step.reason}`,
    );
    return { exitCode, headline, lines, plan, ...rest };
  }

  function clone(slug = 'acme/api') {
    const path = join(home, 'code', slug);
    git(home, 'clone', '-q', join(world.remotes, `${slug}.git`), path);
    git(path, 'remote', 'set-url', 'origin', `https://${world.host}/${slug}.git`);
    return path;
  }

  return {
    home,
    world,
    run,
    clone,
    api: world.addRepository('acme/api'),
    wait: (days: number) => world.clock.sleep(days * DAY),
    setPolicy: (text: string) => writeFiles(home, { '.config/codegenie/fleet.yaml': text }),
    journal: () =>
      readFileSync(join(home, '.cache/codegenie/actions.log'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

export const like = (pattern: string | RegExp) =>
  typeof pattern === 'string' ? expect.stringContaining(pattern) : expect.stringMatching(pattern);
