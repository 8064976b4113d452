// The YAML of each probe's summary, as the last run wrote it. An edit changes few of them, and
// writing them all takes a thirtieth of the run that follows it.
import type { Memos } from '@codegenie/cache-store';
import { identityDigest } from '@codegenie/hashing';

declare const CODE_DIGEST: string;

const MEMO = 'yaml-v1';

export interface YamlMemo {
  textOf(value: object, render: (value: object) => string): string;
  /** Keeps the texts that were asked for. */
  save(): Promise<void>;
}

export function openYamlMemo(memos: Memos | undefined): YamlMemo {
  const stored = JSON.parse(memos?.read(MEMO)?.toString() ?? '[]') as [string, string][];
  const known = new Map(stored);
  const used = new Map<string, string>();
  return {
    textOf(value, render): string {
      const key = identityDigest(CODE_DIGEST + JSON.stringify(value));
      const text = known.get(key) ?? render(value);
      used.set(key, text);
      return text;
    },
    async save(): Promise<void> {
      if ([...used.keys()].some((key) => !known.has(key)))
        await memos?.write(MEMO, Buffer.from(JSON.stringify([...used])));
    },
  };
}
