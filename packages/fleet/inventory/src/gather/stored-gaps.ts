import { groupedBy, sortedOnce, type Gap } from '@codegenie/probes/facts';
import type { Header } from '../store';

/** Every search parses these, so gaps that differ only in their files become one. */
export function storedGaps(gaps: readonly Gap[], unread: Header['unread_files']): Gap[] {
  const named = new Set(unread.map(({ file }) => file));
  // No condition is about imports, and the header already lists the files that were not read.
  const kept = gaps.filter(
    ({ kind, file }) =>
      kind !== 'unread_language' &&
      kind !== 'unreadable' &&
      !(kind === 'not_scanned' && named.has(file)),
  );
  const alike = groupedBy(kept, ({ message, remedy, hides, ecosystems, role }) =>
    JSON.stringify([message, remedy, hides, ecosystems, role === 'main']),
  );
  return Array.from(alike.values(), (same) => {
    const [{ digest: _digest, ...first }] = same;
    return {
      ...first,
      ...(first.packages && {
        packages: sortedOnce(same.flatMap(({ packages = [] }) => packages)),
      }),
      files: same.reduce((sum, { files = 1 }) => sum + files, 0),
    };
  });
}
