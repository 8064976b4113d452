import { CodegenieError } from '@codegenie/errors';
import { kindOf, realPathOf, withLock } from '@codegenie/safe-fs';
import { appendFileSync, cpSync, mkdirSync, readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { AccountBook } from './book';
import { whileChanging } from './changing';
import { withAccount } from './edits';
import { erase, isFolder, makeHome } from './homes';
import { planMerge, SHARED, type Step } from './merging';
import { nameOf, type AccountName } from './names';
import { requireAccount, type Registry } from './registry';

const sharedFolderOf = ({ folder }: Registry): string => join(folder, 'shared', 'codex');

export function requireCodex(name: AccountName): void {
  if (name.tool !== 'codex')
    throw new CodegenieError(
      'BAD_USAGE',
      `${nameOf(name)} cannot share its state`,
      'only Codex accounts can',
    );
}

function apply(step: Step, home: string, shared: string): void {
  const from = join(home, step.path);
  const to = join(shared, step.path);
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  if (step.kind === 'append') appendFileSync(to, step.bytes);
  // A relative link would lead elsewhere from its new place.
  else if (kindOf(from) === 'link' && !isAbsolute(readlinkSync(from)) && !staysShared(from, home))
    symlinkSync(resolve(dirname(from), readlinkSync(from)), to);
  else renameSync(from, to);
}

function staysShared(link: string, home: string): boolean {
  const target = resolve(dirname(link), readlinkSync(link));
  return Object.keys(SHARED).some((name) => target.startsWith(`${join(home, name)}/`));
}

/** Nothing changes if there is a conflict. If it is cut short, running it again completes it. */
function link(home: string, shared: string): void {
  const steps = planMerge(home, shared);
  const conflicts = steps.flatMap((step) =>
    step.kind === 'conflict' ? `${step.path} ${step.reason}` : [],
  );
  if (conflicts.length > 0)
    throw new CodegenieError(
      'SHARING_CONFLICT',
      `nothing was shared, as in ${home}, ${conflicts.join('; ')}`,
      `make each the same as in ${shared}, or move it away, and try again`,
    );
  for (const step of steps) apply(step, home, shared);
  for (const [name, kind] of Object.entries(SHARED)) {
    if (kind === 'folder') mkdirSync(join(shared, name), { recursive: true, mode: 0o700 });
    else appendFileSync(join(shared, name), '', { mode: 0o600 });
    erase(join(home, name));
    symlinkSync(join(shared, name), join(home, name));
  }
}

/** Each link becomes a copy, since nothing says which lines were this account's. */
function unlink(home: string, shared: string): void {
  for (const name of Object.keys(SHARED)) {
    const own = join(home, name);
    const source = realPathOf(join(shared, name));
    if (kindOf(own) !== 'link' || source === undefined || realPathOf(own) !== source) continue;
    const copy = `${own}.copying`;
    erase(copy);
    cpSync(source, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    erase(own);
    renameSync(copy, own);
  }
}

export function shareHome(registry: Registry, home: string, isOn: boolean): Promise<void> {
  const shared = sharedFolderOf(registry);
  mkdirSync(shared, { recursive: true, mode: 0o700 });
  return withLock(`${shared}.lock`, () => (isOn ? link : unlink)(home, shared));
}

/** Links a Codex account's history, config and skills with those of the others that share, or stops doing so. */
export async function setSharing(
  { registry }: AccountBook,
  name: AccountName,
  isOn: boolean,
): Promise<void> {
  requireCodex(name);
  await whileChanging(registry, name, async () => {
    const { home } = requireAccount(registry.read(), name);
    if (!isFolder(home)) makeHome(home);
    await shareHome(registry, home, isOn);
    await registry.update((current) =>
      withAccount(current, { ...requireAccount(current, name), shares_state: isOn }),
    );
  });
}
