import { whileLocked } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { nameOf, type AccountName } from './names';
import type { Registry } from './registry';

/** Keeps two changes to one account's home apart, without making the second wait. */
export function whileChanging<Value>(
  { folder }: Registry,
  name: AccountName,
  work: () => Promise<Value>,
): Promise<Value> {
  const lock = join(folder, 'locks', `${name.tool}+${name.slug}`);
  return whileLocked(lock, { purpose: `a change to ${nameOf(name)}`, timeoutMs: 0 }, work);
}
