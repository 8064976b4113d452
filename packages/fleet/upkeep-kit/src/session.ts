import { CodegenieError, err, ok } from '@codegenie/errors';
import {
  fail,
  pass,
  removeLeftovers,
  type Check,
  type Fleet,
  type FleetGit,
  type Run,
  type Verdict,
} from '@codegenie/fleet';
import type { GitHub, Known } from '@codegenie/github';
import { join } from 'node:path';
import * as z from 'zod';
import { knowPeople, type People } from './people';
import { recall, remember } from './stored';

export interface Means {
  readonly run: Run;
  readonly github: GitHub;
  readonly git: FleetGit;
  /** Holds the mirrors. */
  readonly store: string;
  /** Without it, nothing is changed. */
  readonly apply: boolean;
  readonly now: () => number;
}

/** A run that has passed the universal checks. */
export interface Session extends Means {
  readonly people: People;
}

async function viewerOf(github: GitHub): Promise<Known<string>> {
  try {
    return await github.viewer();
  } catch (error) {
    if (error instanceof CodegenieError) return err(`${error.message}; ${error.hint}`);
    throw error;
  }
}

async function membersOf(
  { github, now }: Means,
  { places, policy, surroundings }: Fleet,
): Promise<Known<string[] | undefined>> {
  const { org, cache_ttl_hours: hours } = policy.humans;
  if (org === undefined) return ok(undefined);
  const path = join(
    places.state,
    'members',
    `${encodeURIComponent(`${surroundings.githubHost}+${org}`)}.json`,
  );
  const known = recall(path, z.array(z.string()), now(), hours * 3_600_000);
  if (known) return ok(known);
  const found = await github.members(org);
  if (found.ok) remember(path, found.value, now());
  return found;
}

function universal(name: Check<undefined>['name'], verdict: Verdict): Check<undefined> {
  return { name, judge: () => verdict };
}

export async function openSession(means: Means): Promise<Session> {
  await removeLeftovers(means.run);
  const { run } = means;
  const viewer = await viewerOf(means.github);
  await run.check(
    [universal('gh.authenticated', viewer.ok ? pass(viewer.value) : fail(viewer.problem))],
    undefined,
  );
  // Even with that check suppressed, nothing can be judged without knowing whose it is.
  if (!viewer.ok) throw new CodegenieError('GITHUB_FAILED', viewer.problem, 'run "gh auth status"');
  run.note({ github_actor: viewer.value, apply: means.apply });
  const members = await membersOf(means, run.fleet);
  const ofMembers = members.ok
    ? pass(members.value ? `${members.value.length} members` : 'no org is set')
    : fail(`${members.problem}; check humans.org, and run "gh auth refresh -s read:org"`);
  await run.check(
    [
      universal('config.parseable', pass('the policy was read')),
      universal('org.members.fresh', ofMembers),
    ],
    undefined,
  );
  return {
    ...means,
    people: knowPeople(viewer.value, run.fleet.policy, members.ok ? members.value : undefined),
  };
}
