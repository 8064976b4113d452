// `subjects.jsonl` holds what advisories are matched against, so that a new advisory needs no gather.
// After its header comes an index, with a key and an end for each further line. Each of those is one subject.
// A fleet has the same packages over and over and few have a flaw, so few lines are ever parsed.
import type { PackageVersion } from '@codegenie/advisories';
import type { Exception, Reached, Subject } from '@codegenie/answers/vulns';
import { identityDigest } from '@codegenie/hashing';
import { groupedBy } from '@codegenie/probes/facts';
import { readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { join } from 'node:path';
import * as z from 'zod';
import { folderOf } from '../store';

const FORMAT_VERSION = 1;
const MAX_BYTES = 2 ** 29;

export type StoredSubject = Subject & Reached;

/** What one repository brings to a judgement. */
export interface Subjects {
  /** Those that may have a flaw. */
  readonly subjects: readonly StoredSubject[];
  /** One of each ecosystem and role, whether or not it has a flaw. */
  readonly samples: readonly Subject[];
  readonly exceptions: readonly Exception[];
  readonly warnings: readonly string[];
}

const header = z.object({
  format_version: z.literal(FORMAT_VERSION),
  /** A digest of all that the file was made from, the program included. */
  inputs: z.string(),
  /** Of what it holds, and so the same whichever program wrote it. The repository's entry names it too. */
  digest: z.string(),
  bytes: z.number(),
  samples: z.array(z.custom<Subject>()),
  exceptions: z.array(z.custom<Exception>()),
  warnings: z.array(z.string()),
});

type Header = z.infer<typeof header>;

interface Index {
  readonly keys: readonly string[];
  readonly ends: readonly number[];
}

/** It calls `read` only for a key that it has not met. */
type KeyTest = (key: string, read: () => PackageVersion) => boolean;

function pathOf(store: string, key: string): string {
  return join(folderOf(store, key), 'subjects.jsonl');
}

export function samplesOf(subjects: readonly Subject[]): Subject[] {
  const alike = groupedBy(subjects, ({ ecosystem, role }) => `${ecosystem} ${role}`);
  return Array.from(alike.values(), ([first]) => first);
}

/** The usual one is not JSON, whose escapes would slow the reading of the index. */
function keyOf({ ecosystem, name, version, range }: PackageVersion): string {
  return version === null || name.includes(' ')
    ? JSON.stringify([ecosystem, name, version, range])
    : `${ecosystem} ${name} ${version}`;
}

/** Gives the digest of what it wrote. */
export function writeSubjects(
  store: string,
  key: string,
  inputs: string,
  { subjects, ...rest }: Subjects,
): string {
  const lines = subjects.map((one) => `${JSON.stringify(one)}\n`);
  let end = 0;
  const ends = lines.map((line) => (end += Buffer.byteLength(line)));
  const index: Index = { keys: subjects.map(keyOf), ends };
  const body = `${JSON.stringify(index)}\n${lines.join('')}`;
  const digest = identityDigest(JSON.stringify(rest) + body);
  const about = {
    format_version: FORMAT_VERSION,
    inputs,
    digest,
    bytes: Buffer.byteLength(body),
    ...rest,
  };
  writeFileAtomically(pathOf(store, key), [`${JSON.stringify(about)}\n`, body]);
  return digest;
}

export function keyTest(test: (one: PackageVersion) => boolean): KeyTest {
  const known = new Map<string, boolean>();
  return (key, read) => {
    let answer = known.get(key);
    if (answer === undefined) known.set(key, (answer = test(read())));
    return answer;
  };
}

/** We wrote it, and its length has been checked. Throws if it is not JSON after all. */
function subjectsIn(body: Buffer, isWanted: KeyTest): StoredSubject[] {
  const start = body.indexOf('\n') + 1;
  const { keys, ends } = JSON.parse(body.toString('utf8', 0, start)) as Index;
  function subjectAt(at: number): StoredSubject {
    const line = body.toString('utf8', start + (ends[at - 1] ?? 0), start + (ends[at] ?? 0));
    return JSON.parse(line) as StoredSubject;
  }
  const subjects: StoredSubject[] = [];
  keys.forEach((key, at) => {
    if (isWanted(key, () => subjectAt(at))) subjects.push(subjectAt(at));
  });
  return subjects;
}

/** Undefined unless the file is whole and current. */
export function readSubjects(
  store: string,
  key: string,
  isCurrent: (about: Header) => boolean,
  isWanted: KeyTest,
): (Subjects & Header) | undefined {
  const read = readFile(pathOf(store, key), MAX_BYTES);
  if (!read.ok) return undefined;
  const start = read.value.indexOf('\n') + 1;
  try {
    const about = header.safeParse(JSON.parse(read.value.toString('utf8', 0, start))).data;
    if (!about || !isCurrent(about) || about.bytes !== read.value.length - start) return undefined;
    return { ...about, subjects: subjectsIn(read.value.subarray(start), isWanted) };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
