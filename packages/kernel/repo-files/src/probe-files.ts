// A probe's `ctx.files`: it refuses what was not declared, and notes all that is read.
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { parseText } from '@codegenie/parsers/text';
import type { Diagnostic, FileReader, ProbeFiles, Role } from '@codegenie/probe-contract';
import { maskCredentials } from '@codegenie/sanitizer';
import { posix } from 'node:path';
import { ABSENT, TOO_LARGE, UNREADABLE, type Fingerprints } from './fingerprints';
import { PARSED, type Ledger } from './ledger';
import type { Pace } from './pace';
import { keyOf, parseFrom, type Parse, type ParseMemo, type Parser } from './parse-memo';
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

function undeclared(what: string, input: string): CodegenieError {
  return new CodegenieError(
    'INPUT_NOT_DECLARED',
    `the probe read ${what}, which it did not declare`,
    `add "${input}" to declaredInputs`,
  );
}

export function probeFiles(reading: Reading, memo: ParseMemo, witness?: Witness): ProbeFiles {
  const { ledger, fingerprints, parser, pace, roleOf, checkDeadline } = reading;
  const { inputs, followed } = ledger;
  const isListed = (path: string): boolean => inputs.table.positionOf(path) !== undefined;

  function begin(asked: string): string {
    checkDeadline();
    return isListed(asked) ? asked : posix.normalize(asked);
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

  /** The bytes that the file was keyed by, if they are still at hand. */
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

  async function read(asked: string): Promise<Result<Uint8Array, Diagnostic>> {
    if (pace.isDue()) await pace.rest();
    const path = begin(asked);
    const { fingerprint, bytes } = await (witness ? readAsKeyed : readNow)(path);
    return noted(path, fingerprint, bytes ? ok(bytes) : err(PROBLEMS[fingerprint] ?? MISSING));
  }

  async function recallOrParse<Facts>(
    path: string,
    reader: FileReader<Facts>,
  ): Promise<Parse<Facts>> {
    const expected = expectedFingerprint(path);
    const key = keyOf(reader, expected);
    const remembered = memo.recall(key);
    if (remembered !== undefined) return parseFrom(remembered);
    const shared = parser.recall(reader, expected);
    if (shared !== undefined) {
      memo.add(key, shared);
      return parseFrom(shared);
    }
    const { fingerprint, bytes } = await readAsKeyed(path);
    if (!bytes) return { text: fingerprint, result: err(PROBLEMS[fingerprint] ?? MISSING) };
    const parsed = await parser.parse(reader, bytes);
    // Steps read too much to keep it all for other probes.
    if (!witness) parser.share(reader, fingerprint, parsed.text);
    memo.add(fingerprint === expected ? key : keyOf(reader, fingerprint), parsed.text);
    return parsed;
  }

  async function parse<Facts>(
    asked: string,
    reader: FileReader<Facts>,
  ): Promise<Result<Facts, Diagnostic>> {
    if (pace.isDue()) await pace.rest();
    const path = begin(asked);
    const { text, result } = await recallOrParse(path, reader);
    return noted(path, text, result);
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

  return {
    list(...globs): string[] {
      witness?.sawNames();
      return globs.length === 0
        ? [...inputs.paths]
        : inputs.table.matching(globs).map((position) => inputs.paths[position] ?? '');
    },
    has(path): boolean {
      checkDeadline();
      witness?.sawNames();
      return isListed(path);
    },
    roleOf(path): Role {
      checkDeadline();
      return roleOf(path);
    },
    read,
    parse,
    follow,
    async text(path): Promise<Result<string, Diagnostic>> {
      const content = await read(path);
      return content.ok
        ? noted(begin(path), '', parseText<string, never>(content.value, ok))
        : content;
    },
    listingReport(): ReturnType<ProbeFiles['listingReport']> {
      if (!inputs.report) throw undeclared('the listing report', 'listing:report');
      witness?.sawNames();
      return inputs.report;
    },
  };
}
