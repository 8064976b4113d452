// `subjects.jsonl` holds what advisories are matched against, so that a new advisory needs no gather.
// After its header, each line is `[ecosystem, name, version, range]`, a tab, and the rest of one subject.
// Few packages have a flaw, so the rest of few lines is ever parsed.
import type { PackageVersion } from '@codegenie/advisories';
import type { Exception, Reached, Subject } from '@codegenie/answers/vulns';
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
  /** A digest of all that the file was made from. The repository's entry names it too. */
  inputs: z.string(),
  bytes: z.number(),
  samples: z.array(z.custom<Subject>()),
  exceptions: z.array(z.custom<Exception>()),
  warnings: z.array(z.string()),
});

type Key = [ecosystem: string, name: string, version: string | null, range: string | null];

function pathOf(store: string, key: string): string {
  return join(folderOf(store, key), 'subjects.jsonl');
}

export function samplesOf(subjects: readonly Subject[]): Subject[] {
  const alike = groupedBy(subjects, ({ ecosystem, role }) => `${ecosystem} ${role}`);
  return Array.from(alike.values(), ([first]) => first);
}

function lineOf({ ecosystem, name, version, range = null, ...rest }: StoredSubject): string {
  const key: Key = [ecosystem, name, version, range];
  return `${JSON.stringify(key)}\t${JSON.stringify(rest)}\n`;
}

function packageIn(key: string): PackageVersion {
  const [ecosystem, name, version, range] = JSON.parse(key) as Key;
  return { ecosystem, name, version, range };
}

export function writeSubjects(
  store: string,
  key: string,
  inputs: string,
  { subjects, ...rest }: Subjects,
): void {
  const body = subjects.map(lineOf).join('');
  const about = { format_version: FORMAT_VERSION, inputs, bytes: Buffer.byteLength(body), ...rest };
  writeFileAtomically(pathOf(store, key), [`${JSON.stringify(about)}\n`, body]);
}

/** Remembers its answers by the text of the key, as a fleet has the same packages over and over. */
export function keyTest(test: (one: PackageVersion) => boolean): (key: string) => boolean {
  const known = new Map<string, boolean>();
  return (key) => {
    let answer = known.get(key);
    if (answer === undefined) {
      answer = test(packageIn(key));
      // A copy, since a slice would keep its whole file alive.
      known.set(Buffer.from(key).toString(), answer);
    }
    return answer;
  };
}

function subjectsIn(body: string, isWanted: (key: string) => boolean): StoredSubject[] {
  const subjects: StoredSubject[] = [];
  for (let start = 0, end = 0; start < body.length; start = end) {
    const tab = body.indexOf('\t', start);
    end = body.indexOf('\n', start) + 1 || body.length;
    const key = body.slice(start, tab);
    if (!isWanted(key)) continue;
    subjects.push({ ...packageIn(key), ...JSON.parse(body.slice(tab, end)) } as StoredSubject);
  }
  return subjects;
}

/** Undefined unless the file is whole, and was made from these inputs. Without `isWanted`, it is only checked. */
export function readSubjects(
  store: string,
  key: string,
  inputs: string,
  isWanted?: (key: string) => boolean,
): Subjects | undefined {
  const read = readFile(pathOf(store, key), MAX_BYTES);
  if (!read.ok) return undefined;
  const start = read.value.indexOf('\n') + 1;
  try {
    const about = header.safeParse(JSON.parse(read.value.toString('utf8', 0, start))).data;
    if (about?.inputs !== inputs || about.bytes !== read.value.length - start) return undefined;
    const subjects = subjectsIn(
      read.value.toString('utf8', start),
      isWanted ?? ((): boolean => false),
    );
    return { ...about, subjects };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
