import { readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { AccountName } from './names';

const FRESH_MINUTES = 60;
/** A snapshot from further in the future than this was taken by a clock that has since been set back. */
const SKEW_SECONDS = 60;

const window = z.object({
  /** How long it is: 300 or 10080, say. */
  minutes: z.number().nullable(),
  used_percent: z.number(),
  /** Milliseconds since the epoch, like `taken_at`. */
  resets_at: z.number().min(0).max(8.64e15).nullable(),
});

const snapshot = z.object({
  format_version: z.literal(1),
  taken_at: z.number(),
  status: z.enum(['available', 'exhausted', 'signed_out']),
  /** Empty where the usage is unknown. */
  windows: z.array(window).default([]),
});

export type UsageWindow = z.infer<typeof window>;
export type Snapshot = z.infer<typeof snapshot>;
export type Health = Pick<Snapshot, 'status' | 'windows'>;

/** The one owner of snapshots, and of what "fresh" means. A damaged snapshot is no snapshot. */
export interface HealthStore {
  write(account: AccountName, health: Health): void;
  read(account: AccountName): Snapshot | undefined;
  readFresh(account: AccountName): Snapshot | undefined;
  ageSeconds(account: AccountName): number | undefined;
  forget(account: AccountName): void;
}

export function openHealthStore(
  folder: string,
  {
    freshMinutes = FRESH_MINUTES,
    now = Date.now,
  }: { readonly freshMinutes?: number; readonly now?: () => number } = {},
): HealthStore {
  const pathOf = ({ tool, slug }: AccountName): string =>
    join(folder, 'health', `${tool}+${slug}.json`);
  const ageOf = ({ taken_at: takenAt }: Snapshot): number => (now() - takenAt) / 1000;
  function read(account: AccountName): Snapshot | undefined {
    const bytes = readFile(pathOf(account), 2 ** 20);
    try {
      return bytes.ok ? snapshot.parse(JSON.parse(String(bytes.value))) : undefined;
    } catch {
      return undefined;
    }
  }
  return {
    read,
    write(account, health): void {
      writeFileAtomically(
        pathOf(account),
        `${JSON.stringify(snapshot.parse({ ...health, format_version: 1, taken_at: now() }))}\n`,
      );
    },
    readFresh(account): Snapshot | undefined {
      const found = read(account);
      return found && ageOf(found) > -SKEW_SECONDS && ageOf(found) < freshMinutes * 60
        ? found
        : undefined;
    },
    ageSeconds(account): number | undefined {
      const found = read(account);
      return found && Math.max(0, ageOf(found));
    },
    forget: (account) => rmSync(pathOf(account), { force: true }),
  };
}
