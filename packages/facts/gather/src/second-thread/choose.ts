// Whether a run gets a second thread. See docs/decisions/keeping-cores-busy.md.
import type { Session } from '../session';
import type { Assigned } from './assign';

const PROBE = 'code_map';

export async function secondThreadFor(session: Session): Promise<Assigned | undefined> {
  const { plan, site, startThread } = session;
  const { sharing } = plan.files;
  const probe = plan.probes.find(({ name }) => name === PROBE);
  if (!startThread || !sharing || !probe || plan.maxConcurrent < 2) return undefined;
  // With plugins the probe waits for the languages, and a commit's files are not on the disk.
  if (!plan.besidePrelude?.includes(PROBE) || site.commit) return undefined;
  const queue = sharing.queueFor(probe.declaredInputs);
  // Node's permission model, for one, allows no thread.
  const thread = await startThread(queue.positions.length).catch(() => undefined);
  return thread && (await import('./assign')).assign(thread, { probe, sharing, queue }, session);
}
