// The ecosystems that advisories can be matched in: those of the registry that OSV covers, and GitHub Actions.
import { ECOSYSTEMS, type Ecosystem } from '@codegenie/lockfiles/ecosystems';

export type Covered = Pick<Ecosystem, 'id' | 'versions' | 'canonicalName'> & {
  readonly osv: string;
};

/** Actions are no packages of a project, so the registry of ecosystems does not have them. */
export const ACTIONS = 'github-actions';

const actions: Covered = {
  id: ACTIONS,
  osv: 'GitHub Actions',
  versions: 'npm',
  canonicalName: (name) => name.toLowerCase(),
};

const COVERED: readonly Covered[] = [
  ...ECOSYSTEMS.flatMap(({ osv, ...rest }) => (osv === undefined ? [] : { ...rest, osv })),
  actions,
];

/** The folders of OSV's bucket whose advisories can be matched. */
export const FEEDS: readonly string[] = COVERED.map(({ osv }) => osv);

export function coveredAs(id: string): Covered | undefined {
  return COVERED.find((one) => one.id === id);
}

/** A suffix, as in `Maven:https://maven.google.com`, names a registry and not another ecosystem. */
export function coveredByOsv(name: string): Covered | undefined {
  const [osv] = name.split(':');
  return COVERED.find((one) => one.osv === osv);
}

/** What the store knows a package by. Advisories name a Swift package by a URL, in any of its forms. */
export function packageKey({ id, canonicalName }: Covered, name: string): string {
  const bare = id === 'swift' ? name.replace(/^https?:\/\/|\.git$/g, '') : name;
  return `${id}:${canonicalName(bare)}`;
}
