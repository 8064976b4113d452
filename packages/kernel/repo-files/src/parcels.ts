// Hands files to a `BatchReader` in parcels, and goes on while it works.
import type { BatchReader } from '@codegenie/probe-contract';
import { crashed } from './parse-memo';

/** Each parcel for a child process costs a turn of both event loops. */
const BYTES_PER_PARCEL = 2 ** 17;

interface Entry<File> {
  readonly file: File;
  readonly bytes: Uint8Array;
}

export interface Parcels<Item> {
  add(item: Item): void;
  /** Resolves once every file has its result. */
  finish(): Promise<unknown>;
}

/** If the reader throws, each file is tried alone, so that only the one that it cannot read is blamed. */
async function textsOf<File>(
  reader: BatchReader<File, unknown>,
  entries: readonly Entry<File>[],
): Promise<readonly string[]> {
  try {
    return await reader(entries);
  } catch (error) {
    const failure = JSON.stringify(crashed(error));
    if (entries.length === 1) return [failure];
    return (await Promise.all(entries.map((one) => textsOf(reader, [one])))).flat();
  }
}

export function openParcels<File, Item extends Entry<File>>(
  reader: BatchReader<File, unknown>,
  onResult: (item: Item, text: string) => void,
): Parcels<Item> {
  const sent: Promise<void>[] = [];
  let unsent: Item[] = [];
  let unsentBytes = 0;

  function send(): void {
    const items = unsent;
    unsent = [];
    unsentBytes = 0;
    const done = textsOf(reader, items).then((texts) =>
      items.forEach((item, at) => onResult(item, texts[at] ?? '')),
    );
    // `finish` reports a failure, which may come before it is called.
    done.catch(() => undefined);
    sent.push(done);
  }

  return {
    add(item): void {
      unsent.push(item);
      unsentBytes += item.bytes.length;
      if (unsentBytes >= BYTES_PER_PARCEL) send();
    },
    finish(): Promise<unknown> {
      if (unsent.length > 0) send();
      return Promise.all(sent);
    },
  };
}
