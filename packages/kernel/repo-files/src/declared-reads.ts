// What every way of reading goes through: it refuses what a probe did not declare, and notes all that is read.
import { CodegenieError, err, type Result } from '@codegenie/errors';
import type { Diagnostic, Role } from '@codegenie/probe-contract';
import { maskCredentials } from '@codegenie/sanitizer';
import { posix } from 'node:path';
import { ABSENT, TOO_LARGE, UNREADABLE, type Fingerprints } from './fingerprints';
import { PARSED, type Ledger } from './ledger';
import type { Pace } from './pace';
import type { Parse, Parser } from './parse-memo';
import { MAX_FILE_BYTES } from './survey';

type Problem = Omit<Diagnostic, 'file'>;
type Content = { fingerprint: string; bytes?: Buffer };

const PROBLEMS: Readonly<Record<string, Problem>> = {
  [TOO_LARGE]: {
    code: 'FILE_TOO_LARGE',
    message: `the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`,
  },
  [UNREADABLE]: { code: 'FILE_UNREADABLE', message: 'the file cannot be read' },
};
const MISSING = { code: 'FILE_MISSING', message: 'the file is not in the repository' };

/** What all of one probe's views of its files have in common. */
export interface Reading {
  readonly ledger: Ledger;
  readonly fingerprints: Fingerprints;
  readonly parser: Parser;
  readonly pace: Pace;
  readonly roleOf: (path: string) => Role;
  /** Throws once the probe is out of time. A timer alone would never fire in a loop of resolved promises. */
  readonly checkDeadline: () => void;
}

/** Hears of each use of the files, so that a step knows what it depends on. */
export interface Witness {
  /** `answer` is all that the probe learnt by it. A file that was only followed has no `outcome`. */
  sawFile(path: string, answer: string, outcome?: string): void;
  sawNames(): void;
}

export interface DeclaredReads {
  /** Checks the deadline, and gives the path as it is listed. */
  readonly begin: (asked: string) => string;
  readonly expectedFingerprint: (path: string) => string;
  readonly readNow: (path: string) => Promise<Content>;
  /** The bytes that the file was keyed by, if they are still at hand. */
  readonly readAsKeyed: (path: string) => Promise<Content>;
  readonly noted: <Value>(
    path: string,
    answer: string,
    result: Result<Value, Problem>,
  ) => Result<Value, Diagnostic>;
  readonly follow: (asked: string) => Promise<boolean>;
}

/** For a file that has no bytes, by the word that stands for its fingerprint. */
export function unread(fingerprint: string): Parse<never> {
  return { text: fingerprint, result: err(PROBLEMS[fingerprint] ?? MISSING) };
}

export function undeclared(what: string, input: string): CodegenieError {
  return new CodegenieError(
    'INPUT_NOT_DECLARED',
    `the probe read ${what}, which it did not declare`,
    `add "${input}" to declaredInputs`,
  );
}

export function declaredReads(reading: Reading, witness?: Witness): DeclaredReads {
  const { ledger, fingerprints, pace, checkDeadline } = reading;
  const { inputs, followed } = ledger;

  function begin(asked: string): string {
    checkDeadline();
    return inputs.table.positionOf(asked) === undefined ? posix.normalize(asked) : asked;
  }

  function expectedFingerprint(path: string): string {
    const expected = followed.get(path) ?? ledger.declaredAs(path);
    if (!expected) throw undeclared(`"${path}"`, path);
    return expected;
  }

  async function readNow(path: string): Promise<Content> {
    const expected = expectedFingerprint(path);
    const found = await fingerprints.read(fingerprints.indexOf(path));
    if (found.fingerprint !== expected) ledger.changed.add(path);
    return found;
  }

  async function readAsKeyed(path: string): Promise<Content> {
    const fingerprint = expectedFingerprint(path);
    const bytes = fingerprints.keptBytesOf(fingerprint);
    return bytes ? { fingerprint, bytes } : readNow(path);
  }

  function noted<Value>(
    path: string,
    answer: string,
    result: Result<Value, Problem>,
  ): Result<Value, Diagnostic> {
    const outcome = result.ok ? PARSED : result.problem.code;
    ledger.note(path, outcome);
    witness?.sawFile(path, answer, outcome);
    return result.ok ? result : err({ ...result.problem, file: path });
  }

  async function follow(asked: string): Promise<boolean> {
    if (pace.isDue()) await pace.rest();
    const path = begin(asked);
    if (!ledger.declaredAs(path)) {
      const index = fingerprints.indexOf(path);
      // An include may be a URL with a password. It is no file of ours, and must not reach the cache.
      if (index < 0 && path.includes(':') && maskCredentials(asked) !== asked) return false;
      if (!followed.has(path)) followed.set(path, await fingerprints.of(index));
    }
    const exists = followed.get(path) !== ABSENT;
    witness?.sawFile(path, exists ? '' : ABSENT);
    return exists;
  }

  return { begin, expectedFingerprint, readNow, readAsKeyed, noted, follow };
}
