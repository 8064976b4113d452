import type { Findings, Gap, ProbeContext, RepoSnapshot } from '@codegenie/probe-contract';
import { sortedBy } from '@codegenie/probe-kit';
import type { Facts } from './facts';

export { schema, summarySchema } from './facts';

export function run(_repo: RepoSnapshot, { files, upstream }: ProbeContext): Findings<Facts> {
  const { gaps, warnings } = files.listingReport();
  const results = Object.entries(upstream).flatMap(([name, result]) =>
    result ? [{ name, ...result }] : [],
  );
  const probes = results.map(({ name, counts, output }) => ({
    name,
    files_matched: counts.matched,
    files_parsed: counts.parsed,
    files_failed: counts.failed,
    files_too_large: counts.tooLarge,
    confidence: output.confidence,
  }));
  // The listing only looks at a file. That it cannot be opened shows when a probe tries.
  const unopened = results.flatMap(({ counts }) =>
    counts.unreadable.map((file): Gap => ({ file, reason: 'unreadable' })),
  );
  const notScanned = new Map([...gaps, ...unopened].map((gap) => [gap.file, gap]));
  const hidden = gaps.filter(
    ({ file, reason }) => reason === 'unreadable' && files.roleOf(file) !== 'fixture',
  );
  return {
    probes: sortedBy(probes, ({ name }) => [name]),
    not_scanned: sortedBy(notScanned.values(), ({ file }) => [file]),
    warnings: [
      ...warnings,
      ...hidden.map(({ file }) => ({
        code: 'FILE_UNREADABLE',
        message: 'it cannot be read, so no probe saw it',
        file,
      })),
    ],
    // Having no git is worth a warning, but hides nothing.
    confidence: hidden.length > 0 ? 'medium' : 'high',
  };
}
