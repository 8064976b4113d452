// Which findings were asked for.
import type { AdvisoryStore } from '@codegenie/advisories';
import type { Repository } from '@codegenie/answers/repository';
import {
  meets,
  type Finding as Found,
  type THRESHOLDS,
  type VulnsAnswer,
} from '@codegenie/answers/vulns';
import { nearest } from '@codegenie/errors';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { onlyManaged } from './absent';
import { filesIn } from './files';
import type { FixPlan } from './report';

/** Each field narrows it. With none, it is every finding that is not ignored. */
export interface Selection {
  /** Ids or aliases. A finding that is named is fixed even if it is ignored. */
  readonly ids?: readonly string[] | undefined;
  readonly packages?: readonly string[] | undefined;
  readonly minSeverity?: (typeof THRESHOLDS)[number] | undefined;
  /** The folder of the store. By default, the user's own. */
  readonly advisories?: string | undefined;
}

export function isNamed(
  { ecosystem, name }: Pick<Found['package'], 'ecosystem' | 'name'>,
  typed: string,
): boolean {
  const rules = ECOSYSTEMS.find(({ id }) => id === ecosystem);
  return rules ? rules.canonicalName(name) === rules.canonicalName(typed) : name === typed;
}

export function selectorFor({
  ids = [],
  packages = [],
  minSeverity,
}: Selection): (found: Found) => boolean {
  const wanted = ids.map((id) => id.toLowerCase());
  return (found) =>
    (ids.length === 0 ||
      [found.id, ...found.aliases].some((id) => wanted.includes(id.toLowerCase()))) &&
    (packages.length === 0 || packages.some((name) => isNamed(found.package, name))) &&
    (minSeverity === undefined || meets(found, minSeverity));
}

/** The gaps that could hide a finding of this selection. */
export function gapsFor(
  { gaps }: VulnsAnswer,
  { ids = [], packages = [] }: Selection,
  store: AdvisoryStore,
): FixPlan['gaps'] {
  const affected = ids.flatMap((id) => store.describe(id)?.packages ?? []);
  const names = packages.length > 0 ? packages : affected.map(({ name }) => name);
  const bears = (some: readonly string[] | undefined, wanted: readonly string[]): boolean =>
    some === undefined || wanted.length === 0 || some.some((one) => wanted.includes(one));
  return gaps.filter(
    (gap) =>
      bears(gap.packages, names) &&
      bears(
        gap.ecosystems,
        affected.map(({ ecosystem }) => ecosystem),
      ),
  );
}

/** A misspelt name would otherwise pass for a package without a flaw. */
export async function absentPackages(
  repository: Repository,
  names: readonly string[],
): Promise<string[]> {
  if (names.length === 0) return [];
  const { outputs, root, files } = await repository.know(['dependencies']);
  const { packages = [] } = (outputs.dependencies?.rawArtifacts ?? {}) as {
    packages?: Found['package'][];
  };
  return names
    .filter((name) => !packages.some((one) => isNamed(one, name)))
    .map((name) => {
      const managed = onlyManaged(name, filesIn(root, files));
      if (managed) return `${managed}. It was not checked.`;
      const guess = nearest(name, new Set(packages.map((one) => one.name)));
      return `No lock or manifest that was read has ${name}${guess ? `; did you mean ${guess}?` : '.'}`;
    });
}
