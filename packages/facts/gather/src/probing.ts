// A signal's listener runs only between two steps of a probe. Those are short, except on huge
// input, where one parse can take seconds. An app hears of such a run, and can let signals kill it.
import { runProbes, type GatherResult, type Plan } from '@codegenie/coordinator';
import { channel } from 'node:diagnostics_channel';
import { secondThreadFor } from './second-thread/choose';
import type { Session } from './session';

const HEAVY = { files: 50_000, bytesInOneFile: 8 * 2 ** 20 };

/** Says `true` before a heavy run of the probes, and `false` after it. */
const heavyWork = channel('codegenie:heavy-work');

async function runAnnounced(plan: Plan): Promise<GatherResult> {
  const { files } = plan.files.listing;
  const isHeavy =
    files.length > HEAVY.files || files.some(({ size }) => size > HEAVY.bytesInOneFile);
  if (!isHeavy) return runProbes(plan);
  heavyWork.publish(true);
  try {
    return await runProbes(plan);
  } finally {
    heavyWork.publish(false);
  }
}

export async function probe(session: Session): Promise<GatherResult> {
  const thread = await secondThreadFor(session);
  try {
    return await runAnnounced({ ...session.plan, attemptElsewhere: thread?.attemptElsewhere });
  } finally {
    thread?.end();
  }
}
