import { importAdvisories } from '@codegenie/advisories/import';
import { counted, inert, printJson } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import type { Invocation } from '../commands/base';
import { printStatus, storeFolderFor, type StoreOptions } from './advisories-status';

interface Options extends StoreOptions {
  readonly sources: readonly string[];
  readonly replace: boolean;
  readonly quiet: boolean;
}

const CLEAR_LINE = '\r\u001B[K';

export async function runImport({ host, log }: Invocation, options: Options): Promise<number> {
  const { sources, replace, json, quiet } = options;
  const folder = storeFolderFor(host, options);
  const show = (text: string): void => {
    if (host.stderr.isTTY && !quiet) host.stderr.write(CLEAR_LINE + text);
  };
  log.end();
  // A signal ends the process at once. The store is whole at any moment, and the next import tidies up.
  const { status, ...report } = await importAdvisories(sources, folder, {
    replace,
    onProgress: (count) => show(`${counted(count, 'record')} read`),
  }).finally(() => show(''));
  if (json) {
    printJson(host.stdout, { format_version: 1, folder, ...report, ...status });
    return ExitCode.Success;
  }
  for (const { where, reason } of report.problems)
    host.stderr.write(`warning: skipped ${inert(where)}: ${inert(reason)}\n`);
  const counts = [
    `Imported ${counted(report.imported, 'record')}`,
    report.skipped > 0 ? `skipped ${report.skipped} that could not be read` : [],
    report.unrelated > 0 ? `left out ${report.unrelated} of other ecosystems` : [],
  ];
  host.stdout.write(`${counts.flat().join(', ')}.\n`);
  printStatus(host, folder, status);
  return ExitCode.Success;
}
