import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import type { FixOptions } from '@codegenie/fixes';
import { ALLOWLIST } from '../allowlist';
import type { ChangeFlags } from '../commands/changing';

const SANDBOXES = ['fs-only', 'fs+no-net', 'none'] as const;

/** It was typed for a shell, so one reads it if it is more than plain words. */
function wordsOf(command: string): string[] {
  return /^[\w./:@+-]+(?: +[\w./:@=+-]+)*$/.test(command)
    ? command.split(/ +/)
    : ['sh', '-c', command];
}

export function optionsOf(flags: ChangeFlags, { env }: Host): FixOptions {
  const { folder, advisories, verify, allowMajor, allowOverrides } = flags;
  // An unset shell variable must not come to mean "here" or "no tests".
  const empty = Object.entries({
    '-C': folder,
    '--advisories': advisories,
    '--verify': verify,
  }).find(([, value]) => value?.trim() === '');
  if (empty)
    throw new CodegenieError(
      'BAD_USAGE',
      `${empty[0]} is empty`,
      'give it a value, or leave it out',
    );
  const sandbox = SANDBOXES.find((name) => name === flags.sandbox);
  if (flags.sandbox !== undefined && sandbox === undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      `there is no sandbox "${flags.sandbox}"`,
      `use one of ${SANDBOXES.join(', ')}`,
    );
  return {
    env,
    allowlist: ALLOWLIST,
    allowMajor,
    allowOverrides,
    sandbox,
    verify: verify === undefined ? undefined : wordsOf(verify.trim()),
  };
}
