import type { Copy } from '../../data/report';
import { hrefOf, type Params } from '../../route';
import { distinct } from '../../rows';
import { faceted, isInRange, isMeaningless, queryOf, search } from '../../search';
import { code, commas, link, LONG, place, roleTag } from '../../view';
import { table, tag, type Cell, type Table, type View } from '../../view';
import { flawTags } from '../flaw-counts';
import { flawsOfPackage, packageHref } from '../vulnerabilities';
import type { Index, Package } from './index';

export function versionOf({ version, declared }: Copy): string {
  return version ?? `${declared[0]?.range ?? 'any'} (not locked)`;
}

/** With `name@range`, each package keeps only its copies in the range. */
export function searchPackages(
  { data }: Index,
  packages: readonly Package[],
  typed: string | undefined,
): readonly Package[] {
  const query = queryOf(typed);
  const found = search(packages, query, ({ copies }) =>
    query.range === undefined ? copies.flatMap((one) => [one.version, one.license, one.file]) : [],
  );
  return found.flatMap((one) => {
    const scheme = data.ecosystems[one.ecosystem]?.scheme ?? 'generic';
    const copies = one.copies.filter(({ version, declared }) =>
      isInRange(scheme, query.range, { version, range: declared[0]?.range }),
    );
    return copies.length > 0 ? { ...one, copies } : [];
  });
}

export function noPackageIn({ data }: Index): Cell {
  if (data.doubts.length === 0) return 'No package matches.';
  return [
    'No match among the packages that could be read.',
    link('Some things are not known.', hrefOf('unknown')),
  ];
}

export function packagesTable(
  index: Index,
  packages: readonly Package[],
  options: Parameters<typeof table>[3],
): Table {
  const nameOf = (one: Package): Cell => {
    const flaws = flawsOfPackage(index.data.vulnerabilities, one.id);
    const roles = distinct(one.copies.map(({ role }) => role));
    return [
      link(one.name, packageHref(one)),
      one.copies.some(({ direct }) => direct) && tag('direct', 'good'),
      !roles.includes('main') && roles.map(roleTag),
      flawTags(flaws, packageHref(one)),
    ];
  };
  const columns: Parameters<typeof table<Package>>[2] = {
    Package: nameOf,
    Versions: ({ copies }) => commas(distinct(copies.map(versionOf)).map(code)),
    Ecosystem: ({ ecosystem }) => ecosystem,
    Scope: ({ copies }) => distinct(copies.map(({ scope }) => scope)).join(', '),
    Licence: ({ copies }) => commas(distinct(copies.flatMap(({ license }) => license ?? []))),
  };
  return table('Packages', packages, columns, options);
}

export function packagesView(index: Index, params: Params): View {
  const { data } = index;
  const { facets, rows: copies } = faceted(data.copies, params, {
    ecosystem: ({ ecosystem }) => [ecosystem],
    scope: ({ scope }) => [scope],
    role: ({ role }) => [role],
    use: ({ direct }) => [direct ? 'direct' : 'indirect'],
    file: ({ file }) => (params.file ? [file] : []),
  });
  const kept = new Set(copies);
  const chosen = index.packages
    .map((one) => ({ ...one, copies: one.copies.filter((copy) => kept.has(copy)) }))
    .filter((one) => one.copies.length > 0);
  const found = searchPackages(index, chosen, params.q);
  const { range } = queryOf(params.q);
  const schemes = found.flatMap(({ ecosystem }) => data.ecosystems[ecosystem]?.scheme ?? []);
  const namesIn = (lock: string): number =>
    index.packages.filter((one) => one.copies.some(({ file }) => file === lock)).length;
  const isFiltered = kept.size < data.copies.length;
  const empty = isFiltered ? 'Nothing matches with these filters.' : noPackageIn(index);
  return {
    title: 'Packages',
    lead:
      isMeaningless(schemes, range) && `"${range ?? ''}" is no range, so every version is shown.`,
    filter: 'Filter by name, name@range, licence or file',
    facets,
    best: found[0] && packageHref(found[0]),
    blocks: [
      packagesTable(index, found, { first: LONG, empty }),
      table('Lockfiles', data.locks, {
        File: place,
        Format: ({ format }) => format,
        Packages: ({ file }) => link(namesIn(file), hrefOf('packages', { file })),
        Entries: ({ packages }) => packages,
        'In sync': ({ isInSync }) =>
          isInSync === false ? tag('no', 'warm') : isInSync ? 'yes' : 'not known',
      }),
    ],
  };
}
