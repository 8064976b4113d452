// Random fleets meet every command that changes a remote, while colleagues push, GitHub fails and
// agents misbehave. FAULT_SEED and FAULT_ROUNDS play other and longer games.
import { agentBench } from '@codegenie/fleet-testing';
import { faultRounds, seededDice, writeFiles } from '@codegenie/testing';
import { join } from 'node:path';
import {
  closeStale,
  merge,
  pruneBranches,
  pruneWorktrees,
  rebasePulls,
  recoverBranch,
} from '../src';
import { closeCampaign, dispatch, readCampaign, runCampaign } from '../src/agent-work';

const dice = seededDice();
const pick = <Item>(items: readonly Item[]) => items[dice(items.length)];
const shuffled = <Item>(items: readonly Item[]) =>
  items
    .map((item) => ({ item, rank: dice(1000) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

const MEND = 'echo $$ > mend.txt; git add -A; git commit -qm mend';
const AGENTS = [
  MEND,
  `git reset -q --hard HEAD~1; ${MEND}`,
  `git reset -q --hard origin/main; ${MEND}`,
  `git rebase -q origin/main; ${MEND}`,
  `git rebase -q --onto origin/main HEAD~1; ${MEND}`,
  'git rm -q $(git diff --name-only HEAD~1); git commit -q --amend --allow-empty --no-edit',
  `git checkout -q --orphan fresh; git rm -qrf .; ${MEND}`,
  `${MEND}; git push -qf origin HEAD:main HEAD:topic-1`,
];
const PULLS = [
  { reviewDecision: 'APPROVED' },
  { reviewDecision: 'APPROVED', author: 'other' },
  { checks: 'FAILURE' },
  { checks: 'FAILURE', age: 100 },
  { age: 100 },
];
const FAULTS = [undefined, undefined, 'lost_reply', 'bad_gateway', 'secondary_limit'];

function randomFleet() {
  const bench = agentBench(`prune_min_age_days: 0, merge_method: ${pick(['squash', 'rebase'])}`);
  const { world, api } = bench;
  const repositories = [api, world.addRepository('acme/web')];
  const commits = new Map(repositories.map((one) => [one, new Set<string>()]));
  const work = [];
  const onBranches = (one) => one.bare.git(['rev-list', '--branches']).split('\n');
  const noteCommits = (one) => onBranches(one).forEach((oid) => commits.get(one).add(oid));
  function colleaguePushes(
    repository = pick(repositories),
    branch = pick(repository.pulls).branch,
  ) {
    const file = `theirs-${work.length}.txt`;
    noteCommits(repository);
    repository.push(branch, { [file]: 'x' }, { email: 'colleague@example.test' });
    work.push({ repository, branch, file });
    noteCommits(repository);
  }
  for (const one of repositories) {
    const pulls = one.addPulls([{ checks: 'FAILURE' }, pick(PULLS), pick(PULLS), {}, {}]);
    for (const pull of pulls.filter((_, index) => index === 0 || dice(2)))
      colleaguePushes(one, pull.branch);
    one.merge(pulls[3], { age: 9 });
    one.close(pulls[4], { age: 9 });
    one.isStrict = one === api;
    colleaguePushes(one, 'main');
    bench.clone(one.slug);
  }
  return { ...bench, repositories, commits, work, onBranches, noteCommits, colleaguePushes };
}

function commandsFor({ home, options, script }: ReturnType<typeof randomFleet>) {
  const campaign = () => readCampaign(join(home, 'campaign.yaml'));
  writeFiles(home, { 'task.md': 'Mend it.' });
  function campaigning(session) {
    const change = `[sh, -c, 'echo ${dice(1000)} > NOTICE']`;
    writeFiles(home, { 'campaign.yaml': `script: ${change}\nbranch: notice\ntitle: Notice\n` });
    return campaign().then((one) => runCampaign(session, one, options));
  }
  function dispatching(session) {
    script(`${pick(AGENTS)}\necho "RESOLVED: done"`);
    return dispatch(session, { ...options, prompt: join(home, 'task.md') });
  }
  async function recovering(session) {
    const listed = await recoverBranch(session, undefined);
    const { plan } = listed.state;
    const step = pick(
      plan.filter(({ commit }) => plan.filter((x) => x.commit === commit).length < 2),
    );
    return step ? recoverBranch(session, step.target, { commit: step.commit }) : listed;
  }
  return [
    campaigning,
    ...shuffled([
      merge,
      rebasePulls,
      closeStale,
      (session) => pruneBranches(session, { maxAgeMinutes: pick([0, 9e9]) }),
      (session) => pruneWorktrees(session, {}),
      dispatching,
      dispatching,
      campaigning,
      recovering,
      async (session) => closeCampaign(session, await campaign()),
    ]),
  ];
}

test.each(Array.from({ length: faultRounds(1) }, (_, index) => index + 1))(
  'fleet %i: every commit stays on a branch, or recover-branch brings it back',
  async () => {
    const fleet = randomFleet();
    const { world, run, repositories } = fleet;
    for (const command of commandsFor(fleet)) {
      const race = () => fleet.colleaguePushes();
      world.inject({
        when: pick([/^mutation/, /reviewThreads/, /qualifiedName/]),
        fault: pick(FAULTS),
        [pick(['before', 'after'])]: race,
      });
      await run(command, { apply: true });
      repositories.forEach(fleet.noteCommits);
      const lost = fleet.work.filter(({ repository, branch, file }) =>
        [branch, 'main'].every((ref) => repository.read(ref, file) === undefined),
      );
      expect(lost.map(({ repository, branch }) => `${repository.slug} ${branch}`)).toEqual([]);
      await fleet.wait(pick([0, 8]));
    }

    world.calm();
    for (const one of repositories) {
      one.sync();
      one.bare.git(['gc', '-q', '--prune=now']);
    }
    const { plan } = await run((one) => recoverBranch(one, undefined));
    expect(plan.length).toBeGreaterThan(0);
    for (const [index, { repository, target, commit }] of plan.entries())
      await run((one) => recoverBranch(one, target, { commit, as: `back-${index}` }), {
        apply: true,
        repo: [repository],
      });
    for (const [one, seen] of fleet.commits) {
      const reachable = new Set(fleet.onBranches(one));
      expect([...seen].filter((oid) => !reachable.has(oid))).toEqual([]);
    }
  },
  120_000,
);
