import { defaultAdvisoriesFolder, isOld } from '@codegenie/advisories';
import type { Host } from '@codegenie/command-line';
import { absolutePath, type Setup } from '@codegenie/fleet';
import type { Query } from '@codegenie/inventory';

export function advisoriesOf({ places }: Pick<Setup, 'places'>, flag?: string): string {
  return absolutePath(flag ?? defaultAdvisoriesFolder(places.home), '.', places.home);
}

/** An advisory may since have come to name more versions. */
export function warnIfOld({ stderr }: Host, { terms, advisories }: Query): void {
  const packages = terms.flatMap((term) => term.packages ?? []);
  const statuses = packages.flatMap(({ ecosystem }) => advisories?.coverageOf(ecosystem) ?? []);
  if (statuses.some((status) => isOld(status, new Date())))
    stderr.write('warning: the advisories are old; run "codegenie-fix update-advisories"\n');
}
