import {
  defaultAdvisoriesFolder,
  FEEDS,
  isOld,
  openAdvisories,
  type StoreStatus,
} from '@codegenie/advisories';
import { counted, inert, printJson, printTable, type Host } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import { homedir } from 'node:os';
import type { Invocation } from '../commands/base';
import { fixedTime } from '../source-date';

export interface StoreOptions {
  readonly advisories?: string;
  readonly json: boolean;
}

export function storeFolderFor({ env }: Host, { advisories }: StoreOptions): string {
  return advisories ?? defaultAdvisoriesFolder(env.HOME || homedir());
}

export function printStatus(host: Host, folder: string, status: StoreStatus): void {
  const now = fixedTime(host.env.SOURCE_DATE_EPOCH) ?? new Date();
  const lists = { 'Known exploited': status.known_exploited, EPSS: status.epss };
  const all = [
    ...FEEDS.map(
      (name) => [name, status.ecosystems.find((one) => one.ecosystem === name)] as const,
    ),
    ...Object.entries(lists),
  ];
  const rows = all.flatMap(([name, one]) =>
    one
      ? [
          [
            name,
            String(one.count),
            one.as_of?.slice(0, 10) ?? 'undated',
            isOld(one, now) ? 'old' : '',
          ],
        ]
      : [],
  );
  const absent = all.flatMap(([name, one]) => (one ? [] : name));
  host.stdout.write(
    `${counted(status.advisories, 'advisory', 'advisories')} in ${inert(folder)}\n`,
  );
  printTable(host.stdout, rows);
  if (absent.length > 0) host.stdout.write(`Not imported: ${absent.join(', ')}\n`);
}

export function runStatus({ host, log }: Invocation, options: StoreOptions): number {
  const folder = storeFolderFor(host, options);
  const store = openAdvisories(folder);
  store?.close();
  log.end();
  const empty = { advisories: 0, ecosystems: [], known_exploited: null, epss: null };
  if (options.json)
    printJson(host.stdout, {
      format_version: 1,
      folder,
      exists: !!store,
      ...(store?.status ?? empty),
    });
  else if (store) printStatus(host, folder, store.status);
  else
    host.stdout.write(
      `There are no advisories in ${inert(folder)}, so vulnerabilities are not known.\nRun "codegenie-fix update-advisories", or "codegenie advisories import" on a copy of OSV's data.\n`,
    );
  return ExitCode.Success;
}
