import { printJson, counted, sized } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import { collectGarbage, type PlaceOptions } from '@codegenie/gather';
import type { Invocation } from '../commands/base';

export async function runCacheGc(
  { host, log }: Invocation,
  path: string,
  options: PlaceOptions,
  json: boolean,
): Promise<number> {
  const { bytesFreed, entriesRemoved, entriesKept, orphanBlobs, temporaryFiles, runsRemoved } =
    await collectGarbage(path, options);
  log.end();
  if (json) {
    const removed = {
      entries: entriesRemoved,
      orphan_blobs: orphanBlobs,
      temporary_files: temporaryFiles,
      runs: runsRemoved,
    };
    printJson(host.stdout, {
      format_version: 1,
      bytes_freed: bytesFreed,
      removed,
      entries_kept: entriesKept,
    });
  } else {
    const removed = [
      counted(entriesRemoved, 'entry', 'entries'),
      counted(orphanBlobs, 'orphan blob'),
      counted(temporaryFiles, 'temporary file'),
      counted(runsRemoved, 'run record'),
    ];
    host.stdout.write(
      `freed ${sized(bytesFreed)}: removed ${removed.join(', ')}; kept ${counted(entriesKept, 'entry', 'entries')}\n`,
    );
  }
  return ExitCode.Success;
}
