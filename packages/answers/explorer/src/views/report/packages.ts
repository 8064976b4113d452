import type { Copy } from '../../data/report';
import { hrefOf, type Params } from '../../route';
import { distinct } from '../../rows';
import { faceted, isInRange, isMeaningless, queryOf, search } from '../../search';
import { code, commas, counted, facts, link, LONG, note, place, roleTag } from '../../view';
import { table, tag, type Cell, type Table, type View } from '../../view';
import { flawCount, flawsOfPackage, flawsTable, noFlawIn, packageHref } from '../vulnerabilities';
import type { Index, Package } from './index';

function versionOf({ version, declared }: Copy): string {
  return version ?? `${declared[0]?.range ?? 'any'} (not locked)`;
}

function copyLink(copy: Copy): Cell {
  return link(
    copy.version === null ? copy.name : `${copy.name}@${copy.version}`,
    packageHref(copy),
  );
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
    const flaws = flawCount(flawsOfPackage(index.data.vulnerabilities, one.id));
    const roles = distinct(one.copies.map(({ role }) => role));
    return [
      link(one.name, packageHref(one)),
      one.copies.some(({ direct }) => direct) && tag('direct', 'good'),
      !roles.includes('main') && roles.map(roleTag),
      flaws > 0 && link(tag(counted(flaws, 'flaw'), 'bad'), packageHref(one)),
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
        Packages: ({ file, packages }) => link(packages, hrefOf('packages', { file })),
        'In sync': ({ isInSync }) =>
          isInSync === false ? tag('no', 'warm') : isInSync ? 'yes' : 'not known',
      }),
    ],
  };
}

/** For each project that gets this copy, the shortest way. Shortest first. */
function chainsTo(index: Index, target: Copy): (Copy['declared'][number] & { copies: Copy[] })[] {
  const ways = new Map([[target, [target]]]);
  const chains = new Map<string, Copy['declared'][number] & { copies: Copy[] }>();
  for (const [copy, copies] of ways) {
    for (const declared of copy.declared)
      if (!chains.has(declared.project)) chains.set(declared.project, { ...declared, copies });
    for (const parent of index.parentsOf(copy))
      if (!ways.has(parent)) ways.set(parent, [parent, ...copies]);
  }
  return [...chains.values()];
}

export function packageView(index: Index, id: string): View | undefined {
  const { data } = index;
  const found = index.packages.find((one) => one.id === id);
  if (!found) return undefined;
  const { copies, ecosystem, name } = found;
  const chains = copies.flatMap((copy) => chainsTo(index, copy));
  const declared = copies.flatMap((copy) => copy.declared.map((one) => ({ ...one, copy })));
  const importers = copies.flatMap((copy) =>
    copy.importers.map(([source, line]) => ({ file: data.sources[source] ?? '', line, copy })),
  );
  const unread = data.ecosystems[ecosystem]?.unreadImports;
  const licences = distinct(copies.flatMap(({ license }) => license ?? []));
  const needs = distinct(copies.flatMap((copy) => copy.needs)).flatMap(
    (at) => data.copies[at] ?? [],
  );
  return {
    title: name,
    blocks: [
      facts({
        Ecosystem: link(ecosystem, hrefOf('packages', { ecosystem })),
        Licence: commas(licences) || 'not known: no lock states it',
        Needs: commas(needs.map(copyLink), 12),
        'Needed by': commas(
          distinct(copies.flatMap((copy) => index.parentsOf(copy))).map(copyLink),
          12,
        ),
      }),
      table('Versions', copies, {
        Version: (copy) => [code(versionOf(copy)), roleTag(copy.role), note(copy.source)],
        Scope: ({ scope, direct }) => [scope, direct && tag('direct', 'good')],
        Licence: ({ license }) => license,
        Where: place,
      }),
      flawsTable('Vulnerabilities', flawsOfPackage(data.vulnerabilities, id), {
        empty: copies.some(({ isUnread }) => isUnread)
          ? [
              'Not known: no file that was read gives its version.',
              link('What would settle it', hrefOf('unknown')),
            ]
          : noFlawIn(data.vulnerabilities, ecosystem),
      }),
      table('Declared by', declared, {
        Project: ({ project }) => index.projectLink(project),
        'Asks for': ({ range }) => code(range ?? 'any'),
        Gets: ({ copy }) => code(versionOf(copy)),
        Where: place,
      }),
      table(
        'Pulled in through',
        chains.filter((chain) => chain.copies.length > 1),
        {
          Chain: (chain) => [
            index.projectLink(chain.project),
            chain.copies.map((one) => ['→', copyLink(one)]),
          ],
          'Declared at': place,
        },
      ),
      table(
        'Imported by',
        importers,
        { File: place, Version: ({ copy }) => code(versionOf(copy)) },
        {
          empty:
            unread === undefined
              ? 'No source file that was read imports it.'
              : `Not known: ${unread}.`,
        },
      ),
    ],
  };
}
