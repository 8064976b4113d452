import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { planUpgrade } from '@codegenie/fixes';
import type { ChangeFlags } from '../commands/changing';
import { change } from './change';

export function upgrade(target: string, flags: ChangeFlags, host: Host): Promise<number> {
  const [, name, version] = /^(.+)@([^@]+)$/.exec(target) ?? [];
  if (name === undefined || version === undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      `"${target}" names no version`,
      `write ${target.replace(/@$/, '') || '<package>'}@<version>`,
    );
  return change(flags, host, {
    plan: (options) =>
      planUpgrade(flags.folder, { name, version, advisories: flags.advisories }, options),
    whenEmpty: `No copy of ${name} is older than ${version}`,
  });
}
