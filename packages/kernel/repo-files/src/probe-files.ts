// A probe's `ctx.files`.
import { ok, type Result } from '@codegenie/errors';
import { parseText } from '@codegenie/parsers/text';
import type { Diagnostic, FileReader, ProbeFiles, Role } from '@codegenie/probe-contract';
import { declaredReads, undeclared, unread, type Reading, type Witness } from './declared-reads';
import { keyOf, parseFrom, type Parse, type ParseMemo } from './parse-memo';

export function probeFiles(reading: Reading, memo: ParseMemo, witness?: Witness): ProbeFiles {
  const {
    ledger: { inputs },
    parser,
    pace,
    roleOf,
    checkDeadline,
  } = reading;
  const { begin, expectedFingerprint, readNow, readAsKeyed, noted, follow } = declaredReads(
    reading,
    witness,
  );

  async function read(asked: string): Promise<Result<Uint8Array, Diagnostic>> {
    if (pace.isDue()) await pace.rest();
    const path = begin(asked);
    const { fingerprint, bytes } = await (witness ? readAsKeyed : readNow)(path);
    return noted(path, fingerprint, bytes ? ok(bytes) : unread(fingerprint).result);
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
    if (!bytes) return unread(fingerprint);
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
      return inputs.table.positionOf(path) !== undefined;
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
