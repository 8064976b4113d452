// The packages that come in without a manifest, so that "no known vulnerability" does not pass them over.
import type { Described } from '@codegenie/advisories';
import { factsOf, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { ecosystemsOfFile } from '@codegenie/probes/facts';
import { gapsElsewhere } from '../why/elsewhere';
import { browserSubjects } from './browser-libraries';
import { gapsOfSubjects, type Judged } from './judge';
import { GO_ITSELF, type Subject } from './subject';
import { gapsWithoutManifest } from './without-manifest';

type Known = Knowledge & { readonly root: string };

/** Only a name says what such a library is, so a match is no finding. */
const LINKED_OR_COPIED = {
  kind: 'unread_format',
  message: 'whether a library ships that is linked or copied, at a version with known flaws',
  remedy: 'upgrade it there, or list it in a manifest to have it checked',
  hides: ['packages'],
} as const;

/** The places that name a package of this flaw, if no manifest or lock does. */
function gapsNaming(known: Known, { packages }: Described): Gap[] {
  const listed = factsOf(known, 'dependencies').packages;
  const own = factsOf(known, 'build_system').projects.map(({ name }) => name);
  return packages.flatMap(({ ecosystem: id, name }) => {
    const ecosystem = ECOSYSTEMS.find((one) => one.id === id);
    const isIt = (other: string | null): boolean =>
      other !== null && ecosystem?.canonicalName(other) === ecosystem?.canonicalName(name);
    const isListed = listed.some((row) => row.ecosystem === id && isIt(row.name));
    if (!ecosystem || isListed || own.some(isIt) || GO_ITSELF.includes(name)) return [];
    // Another ecosystem's manifest or source file means a namesake.
    return gapsElsewhere(known, name.slice(name.indexOf(':') + 1)).filter(({ file }) => {
      const owners = ecosystemsOfFile(file);
      return owners.length === 0 || owners.includes(id);
    });
  });
}

/** With an `advisory`, those in which its packages could be. */
export async function unlistedGaps(
  known: Known,
  advisory: Described | undefined,
  judge: (subjects: readonly Subject[]) => Promise<Judged>,
): Promise<Gap[]> {
  const browsed = browserSubjects(known);
  const { matched } = await judge(browsed);
  const affected = matched.flatMap((one) => (one.exception ? [] : one.subject));
  const checked = new Set(browsed.map(({ file }) => file));
  const others = advisory
    ? gapsNaming(known, advisory).filter(({ file }) => !checked.has(file))
    : await gapsWithoutManifest(factsOf(known, 'build_system'), () => Promise.resolve(known));
  return [...gapsOfSubjects(affected, LINKED_OR_COPIED), ...others];
}
