// Packages, runtimes, images and actions across a fleet: their lists.
import type { FleetData, Item, Version } from '../../data/fleet';
import { decodeUses } from '../../data/uses';
import { hrefOf, type Params } from '../../route';
import { distinct, groupedBy } from '../../rows';
import { faceted, isInRange, isMeaningless, queryOf, search } from '../../search';
import { code, commas, link, LONG, note, numeral, table, tag } from '../../view';
import type { Cell, Table, View } from '../../view';

export const TITLES = {
  package: 'Packages',
  runtime: 'Runtimes',
  image: 'Images',
  action: 'Actions',
};

export function idOf({ ecosystem, name }: Item): string {
  return ecosystem === undefined ? name : `${ecosystem}:${name}`;
}

export function itemHref(item: Item, params: Params = {}): string {
  return hrefOf(item.kind, { id: idOf(item), ...params });
}

export function textOf({ text }: Version): string {
  return text ?? 'not given';
}

export function inRange(item: Item, range: string | undefined): Version[] {
  return item.versions.filter(({ text, isRange }) =>
    isInRange(item.scheme, range, isRange ? { range: text } : { version: text }),
  );
}

/** It is shown for a reader to paste, so its text must stay one word in a shell. */
export function findCommand(kind: Item['kind'], query: string): Cell {
  return code(`codegenie-fleet find --${kind} '${query.trim().replaceAll("'", "'\\''")}' --all`);
}

export function isReadWhole({ problems, doubts }: FleetData): boolean {
  return problems.length + doubts.length === 0;
}

/** Every name in use is on the page, but not every repository could be read whole. */
export function noMatchIn(data: FleetData, kind: Item['kind'], typed: string = ''): Cell {
  if (isReadWhole(data)) return `No ${kind} matches.`;
  return [
    `No match in what could be read. It may be in`,
    link('what is not known.', hrefOf('unknown')),
    typed !== '' && note(['To see where:', findCommand(kind, typed)]),
  ];
}

/** The other ways in which people write it: `npm:qs`, `pkg:npm/qs`, `node:24`. */
function spellingsOf(item: Item): string[] {
  if (item.kind === 'image') return item.versions.map((one) => `${item.name}:${textOf(one)}`);
  if (item.ecosystem === undefined) return [];
  return [idOf(item), `pkg:${item.ecosystem}/${item.name.replace(':', '/')}`];
}

export function searchItems(items: readonly Item[], typed: string | undefined): readonly Item[] {
  const query = queryOf(typed?.replaceAll('%40', '@'));
  const isQualified = query.words.some((word) => word.includes(':'));
  return search(items, query, isQualified ? spellingsOf : undefined).filter(
    (item) => query.range === undefined || inRange(item, query.range).length > 0,
  );
}

function spreadOf(item: Item, range: string | undefined): Cell {
  const versions = inRange(item, range);
  if (item.kind === 'runtime')
    return commas(
      releasesOf(versions).map(({ release }) => link(code(release), itemHref(item, { release }))),
      8,
    );
  return commas(
    versions
      .toSorted((a, b) => b.repositories - a.repositories)
      .map((one) =>
        link(
          [code(textOf(one)), `×${numeral(one.repositories)}`],
          itemHref(item, { version: textOf(one) }),
        ),
      ),
    3,
  );
}

export function itemsTable(
  kind: Item['kind'],
  items: readonly Item[],
  typed: string | undefined,
  options: Parameters<typeof table>[3],
): Table {
  const { range } = queryOf(typed);
  const hrefFor = (item: Item): string => itemHref(item, { range });
  const usersOf = (item: Item): number =>
    range === undefined ? item.repositories : repositoriesIn(inRange(item, range));
  const columns: Parameters<typeof table<Item>>[2] = {
    Name: (item) => [
      link(item.name, hrefFor(item)),
      item.ecosystem && tag(item.ecosystem),
      item.isAside && tag('examples and fixtures only'),
      item.versions.some(({ uses }) => uses === undefined) &&
        note(['Past the page’s limit, its users are not listed:', findCommand(kind, item.name)]),
    ],
    Repositories: (item) => link(usersOf(item), hrefFor(item)),
    [kind === 'runtime' ? 'Releases' : 'Versions']: (item: Item): Cell => spreadOf(item, range),
  };
  return table(TITLES[kind], items, columns, options);
}

/** Without their places, one repository may be counted for several versions. */
function repositoriesIn(versions: readonly Version[]): number {
  if (versions.some(({ uses }) => uses === undefined))
    return versions.reduce((most, { repositories }) => Math.max(most, repositories), 0);
  return distinct(versions.flatMap(({ uses }) => decodeUses(uses).map((use) => use.repository)))
    .length;
}

export function releasesOf(
  versions: readonly Version[],
): { release: string; versions: Version[] }[] {
  const groups = groupedBy(versions, (one) => one.release ?? textOf(one));
  return Array.from(groups, ([release, same]) => ({ release, versions: same }));
}

export function itemsView(data: FleetData, kind: Item['kind'], params: Params): View {
  const all = data.items.filter((item) => item.kind === kind);
  const { facets, rows } = faceted(all, params, {
    ecosystem: ({ ecosystem }) => (ecosystem === undefined ? [] : [ecosystem]),
    use: ({ isDirect }) => (kind === 'package' ? [isDirect ? 'direct' : 'only indirect'] : []),
  });
  const found = searchItems(rows, params.q);
  const { range } = queryOf(params.q);
  const empty =
    rows.length < all.length
      ? 'Nothing matches with these filters.'
      : noMatchIn(data, kind, params.q);
  const isVoid = isMeaningless(
    found.map(({ scheme }) => scheme),
    range,
  );
  return {
    title: TITLES[kind],
    lead: isVoid && `"${range ?? ''}" is no range, so every version is shown.`,
    filter: 'Filter by name or name@range',
    facets,
    best: found[0] && itemHref(found[0], { range }),
    blocks: [itemsTable(kind, found, params.q, { first: LONG, empty })],
  };
}
