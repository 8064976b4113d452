// A step's `parseAll`. Only a parcel waits for its results, so a file costs no promise that lives long.
import type { Result } from '@codegenie/errors';
import type { BatchReader, Diagnostic, FileToParse, ParseAll } from '@codegenie/probe-contract';
import { declaredReads, unread, type Reading, type Witness } from './declared-reads';
import { openParcels } from './parcels';
import { keyOf, parseFrom, type Parse, type ParseMemo } from './parse-memo';

type Unparsed<File> = { file: File; bytes: Buffer; at: number; key: string };

export function parsingInParcels(reading: Reading, memo: ParseMemo, witness?: Witness): ParseAll {
  const { ledger, parser, pace, checkDeadline } = reading;
  const { expectedFingerprint, readAsKeyed, noted, follow } = declaredReads(reading, witness);

  return async <File extends FileToParse, Facts>(
    files: readonly File[],
    reader: BatchReader<File, Facts>,
  ) => {
    const results = new Array<Result<Facts, Diagnostic>>(files.length);
    function settle(at: number, { text, result }: Parse<Facts>): void {
      results[at] = noted(files[at]?.path ?? '', text, result);
    }
    const parcels = openParcels(reader, ({ at, key }: Unparsed<File>, text) => {
      const parsed = parser.accept<Facts>(text);
      memo.add(key, parsed.text);
      settle(at, parsed);
    });
    for (const [at, file] of files.entries()) {
      if (pace.isDue()) await pace.rest();
      checkDeadline();
      if (!ledger.declaredAs(file.path)) await follow(file.path);
      const expected = expectedFingerprint(file.path);
      const kind = { id: file.kind };
      const key = keyOf(kind, expected);
      const remembered = memo.recall(key);
      if (remembered !== undefined) {
        settle(at, parseFrom(remembered));
        continue;
      }
      const { fingerprint, bytes } = await readAsKeyed(file.path);
      if (!bytes) settle(at, unread(fingerprint));
      else
        parcels.add({
          file,
          bytes,
          at,
          key: fingerprint === expected ? key : keyOf(kind, fingerprint),
        });
    }
    await parcels.finish();
    return results;
  };
}
