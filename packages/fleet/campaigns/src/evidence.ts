import { diff, diffMarkdown, gapSentences, markdownCode, type Gap } from '@codegenie/answers';
import type { Mirror } from '@codegenie/fleet';
import { gather, type GatherReport } from '@codegenie/gather';
import type { Query } from '@codegenie/inventory';
import { listFolder, readFile } from '@codegenie/safe-fs';
import { parsedAs, type ManagedRepository, type Session } from '@codegenie/upkeep-kit';
import {
  agentFailure,
  askMirror,
  fileWithMarkers,
  scanOptions,
} from '@codegenie/upkeep-kit/agents';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { describeRow } from './matches';
import { gapsIn } from './proof/gaps';
import { prove } from './proof/proof';
import { snapshotAt } from './snapshot-at';

export interface Evidence {
  /** `codegenie diff`, as Markdown. */
  readonly diff: string;
  readonly auditDigest: string;
  /** The possible matches that the change left as they were. */
  readonly doubts: readonly string[];
  /** Where a match could remain unseen, as Markdown sentences. */
  readonly gaps?: readonly string[];
}

function auditDigestOf({ artifactPath, runId }: GatherReport): string {
  const runs = join(dirname(artifactPath), 'runs');
  const name = listFolder(runs)?.find((entry) => entry.name.endsWith(`-${runId}.json`))?.name ?? '';
  const read = readFile(join(runs, name), 2 ** 24);
  return (
    parsedAs(z.object({ record_sha256: z.string() }), read.ok ? String(read.value) : '')
      ?.record_sha256 ?? 'none, as auditing is off'
  );
}

/** Gathers the commit from the mirror, and throws unless it is a true fix. */
export async function checkChange(
  session: Session,
  { repo, mirror, query }: { repo: ManagedRepository; mirror: Mirror; query: Query },
  { base, commit }: { base: string; commit: string },
): Promise<Evidence> {
  const marked = await fileWithMarkers(mirror, commit, [base]);
  if (marked !== undefined) throw agentFailure(`${marked} has conflict markers`);
  if (
    (await askMirror(
      mirror,
      'diff-tree',
      '-r',
      '--name-only',
      base,
      commit,
      '--',
      '.codegenie',
    )) !== ''
  )
    throw agentFailure('it changed .codegenie/, which decides what is scanned');
  const before = await snapshotAt(session, { repo, mirror, query }, base);
  const changed = await snapshotAt(session, { repo, mirror, query }, commit, before);
  const proof = prove(query, before, changed);
  if (!proof.ok) throw agentFailure(proof.problem);
  const changes = diff(before.collected, changed.collected, { all: query.all });
  // With `not`, the proof is of something that is there, and no gap can undo that.
  const gaps = query.not ? [] : gapsIn(changed, query);
  const isTold = ({ kind, file }: Gap): boolean =>
    gaps.some((gap) => gap.kind === kind && gap.file === file);
  return {
    diff: diffMarkdown({ ...changes, gaps: changes.gaps?.filter((gap) => !isTold(gap)) }),
    gaps: gapSentences(gaps, markdownCode),
    auditDigest: auditDigestOf(await gather(mirror.path, scanOptions(session, repo, commit))),
    doubts: proof.value.map(describeRow),
  };
}
