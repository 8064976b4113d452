import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { parseText } from '@codegenie/parsers/text';
import type {
  Diagnostic,
  FileCounts,
  FileReader,
  ProbeFiles,
  Role,
} from '@codegenie/probe-contract';
import { maskCredentials } from '@codegenie/sanitizer';
import { posix } from 'node:path';
import { ABSENT, TOO_LARGE, UNREADABLE, type Fingerprints } from './fingerprints';
import type { Inputs } from './inputs';
import { createPace } from './pace';
import type { ParseMemo } from './parse-memo';
import { MAX_FILE_BYTES } from './survey';

const PROBLEMS: Readonly<Record<string, Omit<Diagnostic, 'file'>>> = {
  [TOO_LARGE]: {
    code: 'FILE_TOO_LARGE',
    message: `the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`,
  },
  [UNREADABLE]: { code: 'FILE_UNREADABLE', message: 'the file cannot be read' },
};
const MISSING = { code: 'FILE_MISSING', message: 'the file is not in the repository' };

export interface ViewOutcome {
  readonly counts: FileCounts;
  readonly followed: readonly (readonly [path: string, fingerprint: string])[];
  /** Files that no longer matched their fingerprint. With any, the result must not be cached. */
  readonly changed: readonly string[];
}

export interface InputView {
  readonly files: ProbeFiles;
  /** Ends the probe's reading, and keeps its parses for next time. */
  close(): Promise<ViewOutcome>;
}

interface ViewParts {
  readonly inputs: Inputs;
  readonly fingerprints: Fingerprints;
  readonly memo: ParseMemo;
  readonly roleOf: (path: string) => Role;
  /** Throws once the probe is out of time. A timer alone would never fire in a loop of resolved promises. */
  readonly checkDeadline: () => void;
}

function undeclared(what: string, input: string): CodegenieError {
  return new CodegenieError(
    'INPUT_NOT_DECLARED',
    `the probe read ${what}, which it did not declare`,
    `add "${input}" to declaredInputs`,
  );
}

function countsOf(
  inputs: Inputs,
  followed: ReadonlyMap<string, string>,
  outcomes: ReadonlyMap<string, string>,
): FileCounts {
  const having = (...codes: string[]): string[] =>
    [...outcomes.keys()].filter((path) => codes.includes(outcomes.get(path) ?? ''));
  const [parsed, tooLarge] = [having('').length, having('FILE_TOO_LARGE').length];
  const matched =
    inputs.fingerprints.filter((one) => one !== '').length +
    [...followed.values()].filter((one) => one !== ABSENT).length;
  const failed = outcomes.size - parsed - tooLarge - having(MISSING.code).length;
  return { matched, parsed, failed, tooLarge, unreadable: having('FILE_UNREADABLE').sort() };
}

export function openView({
  inputs,
  fingerprints,
  memo,
  roleOf,
  checkDeadline,
}: ViewParts): InputView {
  const { table } = inputs;
  const has = (path: string): boolean => table.positionOf(path) !== undefined;
  const declaredAs = (path: string): string | undefined => {
    const position = table.positionOf(path);
    return position === undefined ? undefined : inputs.fingerprints[position];
  };
  const followed = new Map<string, string>();
  /** Path → the code of its problem, or `''`. */
  const outcomes = new Map<string, string>();
  const changed = new Set<string>();
  const pace = createPace();

  async function breathe(): Promise<void> {
    if (pace.isDue()) await pace.rest();
    checkDeadline();
  }

  function expectedFingerprint(path: string): string {
    const expected = followed.get(path) ?? declaredAs(path);
    if (!expected) throw undeclared(`"${path}"`, path);
    return expected;
  }

  async function readNow(
    path: string,
  ): Promise<Result<{ bytes: Buffer; fingerprint: string }, Diagnostic>> {
    const expected = expectedFingerprint(path);
    const { fingerprint, bytes } = await fingerprints.read(fingerprints.indexOf(path));
    if (fingerprint !== expected) changed.add(path);
    return bytes
      ? ok({ bytes, fingerprint })
      : err({ ...(PROBLEMS[fingerprint] ?? MISSING), file: path });
  }

  function noted<Value>(
    path: string,
    result: Result<Value, Omit<Diagnostic, 'file'>>,
  ): Result<Value, Diagnostic> {
    if (!outcomes.get(path)) outcomes.set(path, result.ok ? '' : result.problem.code);
    return result.ok ? result : err({ ...result.problem, file: path });
  }

  async function read(asked: string): Promise<Result<Uint8Array, Diagnostic>> {
    await breathe();
    const path = normalized(asked);
    const content = await readNow(path);
    return noted(path, content.ok ? ok(content.value.bytes) : content);
  }

  async function parse<Facts>(
    asked: string,
    reader: FileReader<Facts>,
  ): Promise<Result<Facts, Diagnostic>> {
    await breathe();
    const path = normalized(asked);
    const expected = expectedFingerprint(path);
    const remembered = memo.recall(reader, expected);
    if (remembered) return noted(path, remembered);
    const kept = fingerprints.keptBytesOf(expected);
    if (kept) return noted(path, await memo.parse(reader, expected, kept));
    const content = await readNow(path);
    return noted(
      path,
      content.ok
        ? await memo.parse(reader, content.value.fingerprint, content.value.bytes)
        : content,
    );
  }

  async function follow(asked: string): Promise<boolean> {
    await breathe();
    const path = normalized(asked);
    if (declaredAs(path)) return true;
    const index = fingerprints.indexOf(path);
    // An include may be a URL with a password. It is no file of ours, and must not reach the cache.
    if (index < 0 && path.includes(':') && maskCredentials(asked) !== asked) return false;
    if (!followed.has(path)) followed.set(path, await fingerprints.of(index));
    return followed.get(path) !== ABSENT;
  }

  function normalized(path: string): string {
    return has(path) ? path : posix.normalize(path);
  }

  const files: ProbeFiles = {
    list: (...globs) =>
      globs.length === 0
        ? [...inputs.paths]
        : table.matching(globs).map((position) => inputs.paths[position] ?? ''),
    has,
    roleOf,
    read,
    parse,
    follow,
    async text(path) {
      const content = await read(path);
      return content.ok
        ? noted(normalized(path), parseText<string, never>(content.value, ok))
        : content;
    },
    listingReport() {
      if (!inputs.report) throw undeclared('the listing report', 'listing:report');
      return inputs.report;
    },
  };

  return {
    files,
    async close(): Promise<ViewOutcome> {
      await memo.save();
      const inOrder = [...followed.keys()]
        .sort()
        .map((path) => [path, followed.get(path) ?? ABSENT] as const);
      return {
        counts: countsOf(inputs, followed, outcomes),
        followed: inOrder,
        changed: [...changed].sort(),
      };
    },
  };
}
