import { THRESHOLDS } from '@codegenie/answers/vulns';
import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { planVulnerabilityFixes } from '@codegenie/fixes';
import type { ChangeFlags } from '../commands/changing';
import { change } from './change';

interface FixFlags extends ChangeFlags {
  readonly ids: readonly string[];
  readonly packages: readonly string[];
  readonly minSeverity: string | undefined;
}

export function fix(flags: FixFlags, host: Host): Promise<number> {
  const { ids, packages, advisories } = flags;
  const minSeverity = THRESHOLDS.find((one) => one === flags.minSeverity?.toLowerCase());
  if (flags.minSeverity !== undefined && minSeverity === undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      `there is no severity "${flags.minSeverity}"`,
      'use low, medium, high or critical',
    );
  if (packages.includes(''))
    throw new CodegenieError('BAD_USAGE', '--package is empty', 'give it a value, or leave it out');
  const isNarrowed = ids.length + packages.length > 0 || minSeverity !== undefined;
  return change(flags, host, {
    plan: (options) =>
      planVulnerabilityFixes(flags.folder, { ids, packages, minSeverity, advisories }, options),
    whenEmpty: isNarrowed ? 'No such finding is left to fix' : 'No finding is left to fix',
  });
}
