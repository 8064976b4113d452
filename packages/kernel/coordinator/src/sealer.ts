// The way that rows take when a probe hands them over in parts. It has the checks of `acceptOutput`.
import { factsWith, shardsOf, type Field, type Shard } from '@codegenie/cache-store';
import {
  ProbeFailure,
  validateOutput,
  type JsonObject,
  type LoadedProbe,
  type Part,
} from '@codegenie/probe-contract';
import type { Sealer } from '@codegenie/repo-files';
import { createSanitizer, type Sanitized } from '@codegenie/sanitizer';
import { secretFieldAt } from './accept-output';
import type { Plan } from './plan';

const NOTHING_ELSE = { schemaSlice: {}, confidence: 'high', warnings: [], errors: [] };

export interface OwnSealer extends Sealer {
  /** Whether these are facts that `join` gave. */
  hasJoined(facts: unknown): boolean;
}

export function createSealer({ cache }: Plan, { schema }: LoadedProbe): OwnSealer {
  const sanitize = createSanitizer();
  const shards = new Map<string, Shard>();
  const joined = new Set<unknown>();

  function seal(lists: Parameters<Sealer['seal']>[0]): Part {
    const valid = validateOutput({ ...NOTHING_ELSE, rawArtifacts: lists }, { schema });
    if (!valid.ok) throw new ProbeFailure(valid.problem);
    const clean = sanitize(lists);
    if (!clean.ok) throw new ProbeFailure(secretFieldAt(clean.problem.pointer));
    const entries = Object.entries(clean.value).map(([list, rows]) => {
      const made = shardsOf(rows as Sanitized<typeof rows>);
      for (const shard of made) shards.set(shard.digest, shard);
      return [list, made.map(({ digest }) => digest)] as const;
    });
    return Object.fromEntries(entries);
  }

  function shardNamed(digest: string): Shard {
    const shard = shards.get(digest);
    if (!shard) throw new Error('a part was joined that no step of this run gave');
    return shard;
  }

  function join(parts: readonly Part[]): JsonObject {
    const fields = Object.keys(parts[0] ?? {}).map((key): Field => {
      const all = parts.flatMap((part) => part[key] ?? []).map(shardNamed);
      return all.length === 0 ? { key, value: [] } : { key, shards: all };
    });
    const facts = factsWith(fields);
    joined.add(facts);
    return facts;
  }

  function holds(digest: string): boolean {
    const shard = shards.get(digest) ?? cache?.readShard?.(digest);
    if (shard) shards.set(digest, shard);
    return shard !== undefined;
  }

  return { seal, join, holds, hasJoined: (facts) => joined.has(facts) };
}
