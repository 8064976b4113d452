// Findings as the report and the inventory hold them: each flaw and version once, with its places.
import type { Gap } from '@codegenie/answer-kit';
import type { Flaw, Vulnerabilities } from '@codegenie/explorer';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import { doubtsOf } from '@codegenie/report';
import type { Finding } from './finding';
import { heldBy } from './upgrades';

type Placed = Finding & { readonly repository?: string };

interface Found extends Readonly<Record<'findings' | 'possible' | 'ignored', readonly Placed[]>> {
  readonly gaps: readonly (Gap & { readonly repository?: string | null })[];
  readonly warnings: readonly string[];
}

/** `checked` are the ecosystems that the advisories cover. */
export function vulnerabilitiesForPage(
  { findings, possible, ignored, gaps, warnings }: Found,
  checked: readonly string[],
): Vulnerabilities {
  const all = [
    ...findings.map((one) => ({ one, state: undefined })),
    ...possible.map((one) => ({ one, state: 'possible' as const })),
    ...ignored.map((one) => ({ one, state: 'ignored' as const })),
  ];
  const alike = groupedBy(all, ({ one }) => JSON.stringify([one.id, one.package]));
  const flaws = Array.from(alike.values(), (same): Flaw => {
    const [{ one: first }] = same;
    const { id, aliases, summary, url, severity, kind } = first;
    return {
      ...{ id, aliases, summary, url, severity, kind },
      isExploited: first.known_exploited === true,
      ecosystem: first.package.ecosystem,
      name: first.package.name,
      version: heldBy(first),
      fix: first.fixed_in,
      occurrences: same.map(({ one: { repository, file, line, reach, evidence }, state }) => ({
        ...{ repository, file, line, reach, state },
        evidence: evidence && { file: evidence.file, line: evidence.line },
      })),
    };
  });
  return { flaws, checked, doubts: doubtsOf(gaps), warnings: sortedOnce(warnings) };
}
