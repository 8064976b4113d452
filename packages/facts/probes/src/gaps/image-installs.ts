import { groupedBy, sortedOnce } from '@codegenie/probe-kit';
import type { Facts as Containers } from '../containers/facts';
import type { Gap } from './facts';

/** A gap that names all its packages bears only on questions about those. */
export function imageInstallGaps(containers: Containers | undefined): Gap[] {
  return (containers?.dockerfiles ?? []).flatMap(({ file, role, installs = [] }) =>
    Array.from(
      groupedBy(installs, ({ ecosystem }) => ecosystem),
      ([ecosystem, same]): Gap => ({
        kind: 'unread_format',
        message: `the ${ecosystem} packages that a Dockerfile installs without a manifest`,
        remedy: 'list them in a manifest, and install from that',
        hides: ['packages'],
        ecosystems: [ecosystem],
        ...(!same.some(({ has_others: hasOthers }) => hasOthers) && {
          packages: sortedOnce(same.flatMap(({ packages }) => packages)),
        }),
        role,
        file,
        line: same[0].line,
      }),
    ),
  );
}
