// The view of one package, runtime, image or action across a fleet.
import type { FleetData, Item, Version } from '../../data/fleet';
import { decodeUses, type Use } from '../../data/uses';
import { hrefOf, type Params } from '../../route';
import { distinct } from '../../rows';
import { faceted } from '../../search';
import { code, commas, counted, link, LONG, numeral, place, table, tag } from '../../view';
import type { Block, Cell, Table, View } from '../../view';
import { flawsOfPackage, flawsTable, noFlawIn, notChecked } from '../vulnerabilities';
import { repositoryLink } from '../vulnerabilities';
import { findCommand, idOf, inRange, isReadWhole, itemHref, releasesOf, textOf } from './items';

export function placeOf(data: FleetData, { file, line, traits }: Use): Cell {
  return [place({ file: data.files[file] ?? '', line }), traits.map((trait) => tag(trait))];
}

function isSetAside({ traits }: Use): boolean {
  return traits.some((one) => ['example', 'fixture', 'vendored'].includes(one));
}

function stageOf(use: Use): string {
  if (isSetAside(use)) return 'examples and fixtures';
  return use.traits.includes('CI') ? 'CI' : 'production';
}

function releasesTable(item: Item, versions: readonly Version[]): Table {
  const usersIn =
    (stage: string) =>
    (row: { release: string; versions: Version[] }): Cell => {
      const uses = row.versions
        .flatMap((one) => decodeUses(one.uses))
        .filter((use) => stageOf(use) === stage);
      const count = distinct(uses.map(({ repository }) => repository)).length;
      return count > 0 ? link(count, itemHref(item, { release: row.release, stage })) : '0';
    };
  return table(
    'Releases',
    releasesOf(versions),
    {
      Release: ({ release }) => link(code(release), itemHref(item, { release })),
      'In production': usersIn('production'),
      'In CI': usersIn('CI'),
      'Written as': (row) =>
        commas(
          row.versions.map((one) => code(textOf(one))),
          8,
        ),
    },
    { first: 20 },
  );
}

const PARTIAL: Block = {
  kind: 'text',
  content: [
    'These are the uses that could be read. More may be in',
    link('what is not known.', hrefOf('unknown')),
  ],
};

function noFlawAmong(data: FleetData, item: Item, all: readonly { readonly use: Use }[]): Cell {
  const aside = all.filter(({ use }) => isSetAside(use));
  return [
    (aside.length === 0 || aside.length < all.length) &&
      noFlawIn(data.vulnerabilities, item.ecosystem),
    aside.length > 0 && notChecked('codegenie-fleet'),
  ];
}

export function itemView(data: FleetData, kind: Item['kind'], params: Params): View | undefined {
  const item = data.items.find((one) => one.kind === kind && idOf(one) === params.id);
  if (!item) return undefined;
  const versions = inRange(item, params.range);
  const all = versions.flatMap((version) =>
    decodeUses(version.uses).map((use) => ({ use, version })),
  );
  const { facets, rows } = faceted(all, params, {
    release: ({ version }) => (kind === 'runtime' ? [version.release ?? textOf(version)] : []),
    version: ({ version }) => [textOf(version)],
    stage: ({ use }) => (kind === 'runtime' || kind === 'image' ? [stageOf(use)] : []),
  });
  const beyond: Block = {
    kind: 'text',
    content: [
      `The page holds at most ${numeral(data.limit ?? 0)} places, and some of these are past that. This lists them:`,
      findCommand(kind, params.range ? `${item.name}@${params.range}` : item.name),
    ],
  };
  const flaws = flawsOfPackage(data.vulnerabilities, idOf(item));
  return {
    title: item.name,
    lead: [
      item.ecosystem && tag(item.ecosystem),
      `In ${counted(item.repositories, 'repository', 'repositories')}.`,
      params.range && [
        'Only',
        code(params.range),
        'is shown.',
        link('Show every version', itemHref(item)),
      ],
    ],
    facets,
    blocks: [
      ...(versions.some(({ uses }) => uses === undefined) ? [beyond] : []),
      ...(kind === 'runtime' && !isReadWhole(data) ? [PARTIAL] : []),
      kind === 'runtime'
        ? releasesTable(item, versions)
        : table('Versions', versions, {
            Version: (one) => [code(textOf(one)), one.isRange && tag('not locked')],
            Repositories: (one) => link(one.repositories, itemHref(item, { version: textOf(one) })),
          }),
      table(
        'Users',
        rows,
        {
          Repository: ({ use }) => repositoryLink(data.repositories[use.repository]?.name),
          Version: ({ version }) => code(textOf(version)),
          Where: ({ use }) => placeOf(data, use),
        },
        { first: LONG },
      ),
      flawsTable('Vulnerabilities', flaws, {
        empty:
          item.ecosystem &&
          (versions.some(({ isUnread }) => isUnread)
            ? 'Not known: a version of it could not be read.'
            : noFlawAmong(data, item, all)),
      }),
    ],
  };
}
