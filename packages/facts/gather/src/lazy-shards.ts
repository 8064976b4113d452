// An on-demand probe's facts are large, and a question needs few of their shards. Those that are as the
// last run left them are taken to be whole, and are opened and checked only if their rows are asked for.
import type { GatherResult } from '@codegenie/coordinator';
import { probe } from './probing';
import { blobsOf, type Session } from './session';

const MEMO = 'lazy-shards-v1';

type Signed = [file: string, signature: string | null][];

export async function probeLazily(
  session: Session,
  onDemand: readonly string[],
): Promise<GatherResult> {
  const { cache } = session;
  if (!cache || onDemand.length === 0) return probe(session);
  const signatureOf = (file: string): string | null => cache.folder.signatureOf(file) ?? null;
  const memo = cache.memos.read(MEMO)?.toString() ?? '[]';
  const intact = (JSON.parse(memo) as Signed).filter(
    ([file, signature]) => signature !== null && signature === signatureOf(file),
  );
  cache.assumeIntact?.(intact.map(([file]) => file));
  const result = await probe(session);
  const executions = Object.entries(result.executions).filter(([name]) => onDemand.includes(name));
  const files = blobsOf(Object.fromEntries(executions)).flatMap(
    (blob) => cache.filesOf?.(blob) ?? [],
  );
  const known = new Map(intact);
  const signed = JSON.stringify(files.map((file) => [file, known.get(file) ?? signatureOf(file)]));
  if (signed !== memo) await cache.memos.write(MEMO, Buffer.from(signed));
  return result;
}
