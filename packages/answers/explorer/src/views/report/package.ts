// The view of one package.
import type { Copy, ReportData } from '../../data/report';
import { hrefOf } from '../../route';
import { distinct } from '../../rows';
import { code, commas, facts, link, note, place, roleTag, table, tag } from '../../view';
import type { Block, Cell, View } from '../../view';
import { flawsOfPackage, flawsTable, noFlawIn, packageHref } from '../vulnerabilities';
import type { Index, Package } from './index';
import { versionOf } from './packages';
import { uncheckedAmong } from './unknown';

function copyLink(copy: Copy): Cell {
  return link(
    copy.version === null ? copy.name : `${copy.name}@${copy.version}`,
    packageHref(copy),
  );
}

function flawBlocks({ vulnerabilities }: ReportData, { id, ecosystem, copies }: Package): Block[] {
  const flaws = flawsOfPackage(vulnerabilities, id);
  // An example that seems to ship is checked after all, and then its flaws are here.
  const flawed = new Set(flaws.map(({ version }) => version));
  const unchecked = uncheckedAmong(copies.filter(({ version }) => !flawed.has(version ?? '')));
  if (flaws.length === 0 && copies.every(({ role }) => role !== 'main'))
    return [flawsTable('Vulnerabilities', flaws, { empty: unchecked })];
  const empty = copies.some(({ isUnread }) => isUnread)
    ? [
        'Not known: no file that was read gives its version.',
        link('What would settle it', hrefOf('unknown')),
      ]
    : noFlawIn(vulnerabilities, ecosystem);
  const listed = flawsTable('Vulnerabilities', flaws, { empty });
  return unchecked ? [listed, { kind: 'text', content: unchecked }] : [listed];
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
      ...flawBlocks(data, found),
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
