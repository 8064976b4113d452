import type { FleetData, Item, Member } from '../../data/fleet';
import { decodeUses } from '../../data/uses';
import { hrefOf, type Params } from '../../route';
import { faceted, queryOf, search } from '../../search';
import { code, commas, facts, lines, link, LONG, table, tag } from '../../view';
import type { Cell, Table, View } from '../../view';
import { doubtsIn, doubtsTable, flawsTable, noFlawIn, repositoryLink } from '../vulnerabilities';
import { placeOf } from './item';
import { itemHref, textOf, TITLES } from './items';

function languagesOf({ languages }: Member): Cell {
  return commas(
    languages.map(([language]) => link(language, hrefOf('repositories', { language }))),
    3,
  );
}

function problemsOf({ problems }: FleetData, { name }: Member): Cell {
  return lines(problems.filter(({ target }) => target === name).map(({ reason }) => reason));
}

export function repositoriesTable(
  data: FleetData,
  members: readonly Member[],
  options: Parameters<typeof table>[3],
): Table {
  const columns: Parameters<typeof table<Member>>[2] = {
    Repository: ({ name }) => repositoryLink(name),
    Languages: languagesOf,
    Gathered: ({ gatheredAt }) => gatheredAt?.slice(0, 10) ?? tag('missing', 'warm'),
    Commit: ({ commit }) => commit && code(commit.slice(0, 12)),
    ...(data.problems.length > 0 && { Problems: (one: Member): Cell => problemsOf(data, one) }),
  };
  return table('Repositories', members, columns, options);
}

export function repositoriesView(data: FleetData, params: Params): View {
  const { facets, rows } = faceted(data.repositories, params, {
    language: ({ languages }) => languages.map(([name]) => name),
    state: ({ gatheredAt }) => [gatheredAt === null ? 'missing' : 'gathered'],
  });
  const found = search(rows, queryOf(params.q));
  return {
    title: 'Repositories',
    filter: 'Filter by name',
    facets,
    best: found[0] && hrefOf('repository', { id: found[0].name }),
    blocks: [repositoriesTable(data, found, { first: LONG, empty: 'No repository matches.' })],
  };
}

export function repositoryView(data: FleetData, { id, q }: Params): View | undefined {
  const position = data.repositories.findIndex(({ name }) => name === id);
  const member = data.repositories[position];
  if (!member) return undefined;
  const used = search(data.items, queryOf(q))
    .flatMap((item) =>
      item.versions.flatMap((version) =>
        decodeUses(version.uses, position).map((use) => ({ item, version, use })),
      ),
    )
    .sort((a, b) =>
      q ? 0 : Number(b.use.traits.includes('direct')) - Number(a.use.traits.includes('direct')),
    );
  const tableOf = (kind: Item['kind']): Table =>
    table(
      TITLES[kind],
      used.filter(({ item }) => item.kind === kind),
      {
        Name: ({ item }) => link(item.name, itemHref(item)),
        Version: ({ version }) => code(textOf(version)),
        Where: ({ use }) => placeOf(data, use),
      },
    );
  const flaws = data.vulnerabilities.flaws.flatMap((flaw) => {
    const own = flaw.occurrences.filter(({ repository }) => repository === id);
    const occurrences = own.map((one) => ({ ...one, repository: undefined }));
    return own.length > 0 ? { ...flaw, occurrences } : [];
  });
  const doubts = doubtsIn(data).flatMap((doubt) => {
    const places = doubt.places.filter(({ repository }) => repository === id);
    return places.length > 0 ? { ...doubt, places } : [];
  });
  const empty =
    member.gatheredAt === null ? 'Not known: it has no facts.' : noFlawIn(data.vulnerabilities);
  return {
    title: member.name,
    lead:
      data.limit !== undefined &&
      'The page is past its limit, so indirect packages may be missing here.',
    filter: 'Filter what it uses by name',
    blocks: [
      facts({
        Gathered: member.gatheredAt ?? tag('missing', 'warm'),
        Commit: member.commit && code(member.commit),
        Languages: languagesOf(member),
        Problems: problemsOf(data, member),
      }),
      ...(q ? [] : [flawsTable('Vulnerabilities', flaws, { empty }), doubtsTable(doubts)]),
      ...(['runtime', 'image', 'package', 'action'] as const).map(tableOf),
    ],
  };
}
