// With `per_package`, a campaign is one campaign for each package, on a branch below its own name.
import { LONGEST_TITLE } from '../fields';
import type { Campaign } from '../file';
import { branchPart, type FixRequest } from './request';

export function forPackage(campaign: Campaign, fix: FixRequest, name: string): Campaign {
  return {
    ...campaign,
    fix: { ...fix, packages: [name] },
    branch: `${campaign.branch}--${branchPart(name)}`,
    title: `${campaign.title} (${name})`.slice(0, LONGEST_TITLE),
  };
}

/** The campaign's branches. Where it has one for each package, they are picked from `known`. */
export function branchesOf({ branch, fix }: Campaign, known: readonly string[]): string[] {
  if (!fix?.perPackage) return [branch];
  return [...new Set(known)].filter((name) => name.startsWith(`${branch}--`)).sort();
}
