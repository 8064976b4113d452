import { identityDigest } from '@codegenie/hashing';
import type { OwnedFolder } from '@codegenie/safe-fs';
import { RUNS } from './context-folder';
import { decodeRecord, type RunRecord } from './record';
import { recordPathOf } from './record-names';
import { takeSnapshot, type Snapshot } from './snapshot';
import { compareDigests, type Mismatch } from './verify-artifact';

export interface BlobSource {
  readBlobBytes(blob: string): Buffer | undefined;
  findDamagedBlobs(): { checked: number; damaged: string[] };
}

export interface AuditReport {
  /** `unaudited`: the last gather wrote no record, so only the chain and the cache were checked. */
  readonly state: 'recorded' | 'unaudited' | 'interrupted';
  readonly mismatches: readonly Mismatch[];
  readonly records: number;
  readonly blobsChecked: number;
  /** Named by a record but no longer in the cache, which is no fault. */
  readonly blobsMissing: number;
  readonly newest: RunRecord | undefined;
}

type Link = Snapshot['records'][number] & { readonly record: RunRecord | undefined };

function faultOf({ path, record }: Link, before: Link | undefined): string | undefined {
  if (!record) return 'does not match its own digest';
  if (recordPathOf(record) !== path) return 'has been renamed';
  // The oldest kept record anchors the chain, and a damaged one is reported once, as itself.
  if (!before?.record || !before.bytes) return undefined;
  const follows =
    record.previous_sha256 === identityDigest(before.bytes) &&
    record.sequence === before.record.sequence + 1;
  return follows ? undefined : `does not follow ${before.path}: a record was removed or replaced`;
}

function checkArtifact(snapshot: Snapshot, newest: Link | undefined): Mismatch[] {
  if (!newest) return [{ file: RUNS, problem: 'holds no record of this artifact' }];
  return newest.record ? compareDigests(newest.record, snapshot.digests) : [];
}

function checkBlobs(
  records: readonly RunRecord[],
  cache: BlobSource | undefined,
): { mismatches: Mismatch[]; checked: number; missing: number } {
  const { checked, damaged } = cache?.findDamagedBlobs() ?? { checked: 0, damaged: [] };
  const changed = new Set(damaged);
  const named = new Map(
    records.flatMap(({ probes }) =>
      probes.map(({ blob, blob_sha256: digest }) => [blob, digest] as const),
    ),
  );
  let missing = 0;
  for (const [blob, digest] of named) {
    if (typeof blob !== 'string' || !/^[\da-f]{64}$/.test(blob)) continue;
    const bytes = cache?.readBlobBytes(blob);
    if (!bytes) missing += 1;
    else if (identityDigest(bytes) !== digest)
      changed.add(`blobs/${blob.slice(0, 2)}/${blob}.json`);
  }
  return {
    mismatches: Array.from(changed, (name) => ({
      file: `cache/${name}`,
      problem: 'does not match its digest',
    })),
    checked,
    missing,
  };
}

/** Recomputes every digest and writes nothing. It is an integrity check, not a signature. */
export async function verifyAudit(context: OwnedFolder, cache?: BlobSource): Promise<AuditReport> {
  const snapshot = await takeSnapshot(context);
  const chain = snapshot.records.map((file) => ({ ...file, record: decodeRecord(file.bytes) }));
  const settledState = snapshot.isUnaudited ? 'unaudited' : 'recorded';
  const state = snapshot.isPublishing ? 'interrupted' : settledState;
  const inChain = chain.flatMap((link, index) => {
    const problem = faultOf(link, chain[index - 1]);
    return problem === undefined ? [] : [{ file: link.path, problem }];
  });
  const inContext = [
    ...(state === 'recorded' ? checkArtifact(snapshot, chain.at(-1)) : []),
    ...inChain,
  ];
  const blobs = checkBlobs(
    chain.flatMap(({ record }) => record ?? []),
    cache,
  );
  return {
    state,
    mismatches: [
      ...inContext.map(({ file, problem }) => ({ file: `context/${file}`, problem })),
      ...blobs.mismatches,
    ],
    records: chain.length,
    blobsChecked: blobs.checked,
    blobsMissing: blobs.missing,
    newest: chain.at(-1)?.record,
  };
}
