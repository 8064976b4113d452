// One file to import, as the things that it holds.
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import { openFile, readFile } from '@codegenie/safe-fs';
import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Advisory } from '../advisory';
import { looksLikeKev, readEpss, readKev, type CveList } from './exploitation';
import { advisoryOf } from './osv';
import { feedIn, isHidden, type Source } from './sources';
import { entriesOf, LARGEST_FILE } from './zip';

const LARGEST_SCORES = 2 ** 27;

export type Item =
  | { readonly kind: 'advisory'; readonly advisory: Advisory }
  | { readonly kind: 'exploited' | 'epss'; readonly list: CveList }
  | {
      readonly kind: 'bad';
      readonly where: string;
      readonly reason: string;
      readonly feed: string | undefined;
    };

type Bytes = Result<Uint8Array, string>;

function jsonIn(bytes: Bytes): Result<unknown, string> {
  try {
    return bytes.ok ? ok(JSON.parse(decodeText(bytes.value))) : bytes;
  } catch {
    return err('it is not valid JSON');
  }
}

/** A file holds one record, or a list of them, or a reply of OSV's API. */
function recordsIn(json: unknown): readonly unknown[] {
  const list = typeof json === 'object' && json !== null && 'vulns' in json ? json.vulns : json;
  return Array.isArray(list) ? list : [list];
}

function itemsInJson(bytes: Bytes, where: string, feed: string | undefined): Item[] {
  const bad = (reason: string): Item => ({ kind: 'bad', where, reason, feed });
  const json = jsonIn(bytes);
  if (!json.ok) return [bad(json.problem)];
  if (looksLikeKev(json.value)) {
    const list = readKev(json.value);
    return [list.ok ? { kind: 'exploited', list: list.value } : bad(list.problem)];
  }
  return recordsIn(json.value).map((record) => {
    const read = advisoryOf(record, feed);
    return read.ok ? { kind: 'advisory', advisory: read.value } : bad(read.problem);
  });
}

function scoresIn(bytes: Bytes, { label }: Source): Result<CveList, string> {
  if (!bytes.ok) return bytes;
  try {
    const options = { maxOutputLength: LARGEST_SCORES };
    const plain = /\.gz$/i.test(label) ? gunzipSync(bytes.value, options) : bytes.value;
    return readEpss(decodeText(plain));
  } catch {
    return err('it is cut short, or is larger than 128 MB');
  }
}

function bytesOf({ path }: Source, largest: number): Bytes {
  const read = readFile(path, largest);
  if (read.ok) return read;
  return err(
    read.problem === 'too_large'
      ? `it is larger than ${largest / 2 ** 20} MB`
      : 'it is not a readable file',
  );
}

async function* itemsInZip({ path, label, feed }: Source): AsyncGenerator<Item> {
  const opened = openFile(path);
  if (!opened.ok)
    throw new CodegenieError('PATH_UNREADABLE', `${label} cannot be read`, 'check its permissions');
  const isRecord = (name: string): boolean => /\.json$/i.test(name) && !isHidden(name);
  try {
    for await (const { name, bytes } of entriesOf(opened.value, label, isRecord))
      yield* itemsInJson(bytes, `${label}: ${name}`, feed ?? feedIn(posix.dirname(name)));
  } finally {
    opened.value.close();
  }
}

export function itemsOf(source: Source): AsyncIterable<Item> | Iterable<Item> {
  const { kind, label, feed } = source;
  if (kind === 'zip') return itemsInZip(source);
  if (kind === 'json') return itemsInJson(bytesOf(source, LARGEST_FILE), label, feed);
  const list = scoresIn(bytesOf(source, LARGEST_SCORES), source);
  return list.ok
    ? [{ kind, list: list.value }]
    : [{ kind: 'bad', where: label, reason: list.problem, feed: undefined }];
}
