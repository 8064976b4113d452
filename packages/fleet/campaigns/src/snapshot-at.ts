import type { Mirror } from '@codegenie/fleet';
import type { Query } from '@codegenie/inventory';
import type { ManagedRepository, Session } from '@codegenie/upkeep-kit';
import { factsAt, scanOptions } from '@codegenie/upkeep-kit/agents';
import { snapshotFor, type Snapshot } from './matches';

/** What a query can see of one commit in a mirror. `base` is the commit that it changes. */
export async function snapshotAt(
  session: Session,
  { repo, mirror, query }: { repo: ManagedRepository; mirror: Mirror; query: Query },
  commit: string,
  base?: Snapshot,
): Promise<Snapshot> {
  const collected = await factsAt(session, repo, mirror, commit);
  return snapshotFor(query, collected, scanOptions(session, repo, commit), base?.collected);
}
