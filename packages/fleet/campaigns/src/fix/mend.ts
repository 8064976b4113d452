// Has an agent finish the fixes that the package manager, the proof or the tests refused.
import { openRepository } from '@codegenie/answers/repository';
import { err, messageOf, ok, type Result } from '@codegenie/errors';
import { askMirror, briefOf, word, type AssignedRunner } from '@codegenie/upkeep-kit/agents';
import { promptFor, usesOf } from './briefing';
import { judgeWork, type Assignment, type Fixing } from './judge-work';
import type { AgentWork } from './outcome';

const MOST_TRIES = 3;

export const AGENT_TRAILER = 'Assisted-by';

export interface Mended {
  readonly tree: string;
  readonly work: AgentWork;
}

/** An agent's work that is on the branch already is proved again, and not done again. */
export async function earlierWork(
  fixing: Fixing,
  assignment: Assignment,
): Promise<Mended | undefined> {
  const { mirror, current } = fixing;
  if (current === undefined) return undefined;
  const format = `--format=%T %(trailers:key=${AGENT_TRAILER},valueonly)`;
  const shown = await askMirror(
    mirror,
    'show',
    '--no-patch',
    '--no-show-signature',
    format,
    current,
  );
  const [, tree, name] = /^(\w+) (.+)/.exec(shown) ?? [];
  if (tree === undefined || name === undefined) return undefined;
  const judged = await judgeWork(fixing, assignment, tree);
  return judged.ok ? { tree, work: { name, ...judged.value } } : undefined;
}

/** Each try goes on from the last. An agent that fails to run is not tried again. */
export async function mend(
  fixing: Fixing,
  assignment: Assignment,
  runner: AssignedRunner,
): Promise<Result<Mended, string>> {
  const { session, campaign, workspace, executor, snapshot, advisories, signal } = fixing;
  const { failed } = assignment;
  const { home } = session.run.fleet.places;
  const repository = openRepository(workspace.path, { advisories, home, signal, cache: false });
  const briefing = {
    task: 'argv' in campaign.change ? '' : await word(campaign.change, {}),
    failed,
    uses: await usesOf(repository, failed),
    brief: briefOf(snapshot.collected),
  };
  let refusal: string | undefined;
  for (let attempt = 1; attempt <= MOST_TRIES; attempt += 1) {
    const ran = await executor
      .agent(await promptFor(briefing, refusal), { label: `agent-${attempt}` })
      .then(ok, err);
    if (!ran.ok) return err(messageOf(ran.problem));
    await executor.git(['add', '--all']);
    const tree = await executor.git(['write-tree']);
    const judged = await judgeWork(fixing, assignment, tree);
    if (judged.ok) return ok({ tree, work: { name: runner.profile.name, ...judged.value } });
    refusal = judged.problem;
  }
  return err(`the agent's work was refused ${MOST_TRIES} times: ${refusal ?? ''}`);
}
