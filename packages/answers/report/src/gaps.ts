import { gapsFor, type Gap, type Knowledge } from '@codegenie/answer-kit';
import type { Doubt } from '@codegenie/explorer';
import { groupedBy } from '@codegenie/probes/facts';

/** The gaps that bear on the page. Those of imports are said where a package has no importer. */
export function reportGaps(knowledge: Knowledge): Gap[] {
  return gapsFor(knowledge, {
    topics: ['packages', 'versions', 'projects', 'runtimes', 'ci', 'images', 'owners'],
  });
}

/** Gaps that differ only in their places are one doubt. */
export function doubtsOf(
  gaps: readonly (Gap & { readonly repository?: string | null })[],
): Doubt[] {
  const alike = groupedBy(gaps, ({ message, remedy }) => `${message}\0${remedy}`);
  return Array.from(alike.values(), (same) => ({
    message: same[0].message,
    remedy: same[0].remedy,
    places: same.map(({ file, line, repository }) => ({
      file,
      line,
      repository: repository ?? undefined,
    })),
  }));
}
