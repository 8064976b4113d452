// Two things that GitHub's first answer about a pull request gets wrong, and that a second question settles.
import { ok } from '@codegenie/errors';
import * as z from 'zod';
import { ask } from './batch';
import type { Channel } from './channel';
import { hasFailed, hasPassed, readChecks } from './checks';
import { oid } from './fields';
import type { Pull } from './pulls';
import type { Known } from './query';

/** GitHub works out mergeability in the background, once it has been asked. */
const MERGEABILITY_WAITS_MS = [2000, 4000];

function openWhere(
  pulls: readonly Known<Pull>[],
  holds: (pull: Pull) => boolean,
): { index: number; pull: Pull }[] {
  return pulls.flatMap((one, index) =>
    one.ok && one.value.state === 'OPEN' && holds(one.value) ? [{ index, pull: one.value }] : [],
  );
}

export async function askAgainIfUnknown(channel: Channel, pulls: Known<Pull>[]): Promise<void> {
  const query = {
    field: 'node(id: $id) { ... on PullRequest { headRefOid mergeStateStatus } }',
    types: { id: 'ID!' },
    schema: z.object({ headRefOid: oid, mergeStateStatus: z.string() }),
    batch: 200,
  };
  for (const waitMs of MERGEABILITY_WAITS_MS) {
    const unknown = openWhere(pulls, ({ mergeStateStatus }) => mergeStateStatus === 'UNKNOWN');
    if (unknown.length === 0) return;
    await channel.clock.sleep(waitMs);
    const answers = await ask(
      channel,
      query,
      unknown.map(({ pull }) => ({ id: pull.id })),
    );
    unknown.forEach(({ index, pull }, position) => {
      const answer = answers[position];
      if (answer?.ok && answer.value.headRefOid === pull.headRefOid)
        pulls[index] = ok({ ...pull, ...answer.value });
    });
  }
}

/** A failure stands unless every check can be read, and none that still counts has failed. */
export async function discountSupersededChecks(
  channel: Channel,
  pulls: Known<Pull>[],
): Promise<void> {
  const failing = openWhere(pulls, ({ checks }) => checks === 'FAILURE' || checks === 'ERROR');
  const heads = await readChecks(
    channel,
    failing.map(({ pull }) => pull.id),
    'head',
  );
  failing.forEach(({ index, pull }, position) => {
    const head = heads[position];
    if (!head?.ok || head.value?.oid !== pull.headRefOid) return;
    const { checks } = head.value;
    if (checks.length === 0 || checks.some(hasFailed)) return;
    const isGreen = checks.every(hasPassed);
    // UNSTABLE means mergeable, but for a check that has not passed.
    const isClean = isGreen && pull.mergeStateStatus === 'UNSTABLE';
    pulls[index] = ok({
      ...pull,
      checks: isGreen ? 'SUCCESS' : 'PENDING',
      mergeStateStatus: isClean ? 'CLEAN' : pull.mergeStateStatus,
    });
  });
}
