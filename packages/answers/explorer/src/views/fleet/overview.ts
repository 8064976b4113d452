import type { FleetData, Item } from '../../data/fleet';
import { hrefOf, type Params } from '../../route';
import { distinct, groupedBy } from '../../rows';
import { fitsAsWell, queryOf, search } from '../../search';
import {
  counted,
  lines,
  link,
  LONG,
  table,
  tag,
  type Block,
  type Cell,
  type View,
} from '../../view';
import { doubtsIn, doubtsTable, flawsTable, noFlawIn, repositoryLink } from '../vulnerabilities';
import { flawsFigure, isCertain, tallyOf } from '../flaw-counts';
import { searchFlaws, unheldAdvisory } from '../flaw-search';
import { itemHref, itemsTable, noMatchIn, searchItems, TITLES } from './items';
import { repositoriesTable } from './repositories';

const KINDS = ['package', 'runtime', 'image', 'action'] as const;

export function repositoriesCounted(count: number): string {
  return counted(count, 'repository', 'repositories');
}

function ofKind(items: readonly Item[], wanted: Item['kind']): Item[] {
  return items.filter(({ kind }) => kind === wanted);
}

function concernsOf(data: FleetData): (readonly [Cell, Cell])[] {
  const { vulnerabilities, problems } = data;
  const unknown = hrefOf('unknown');
  const tally = tallyOf(vulnerabilities);
  const unread = doubtsIn(data).map(({ message, places }) => {
    const count = distinct(places.flatMap(({ repository }) => repository ?? [])).length;
    return link(count > 0 ? `${message} (${repositoriesCounted(count)})` : message, unknown);
  });
  const isUnchecked = vulnerabilities.checked.length + vulnerabilities.doubts.length === 0;
  const rows: (readonly [Cell, Cell])[] = [
    [link(tag('vulnerabilities', 'bad'), hrefOf('vulnerabilities')), tally],
    [tag('vulnerabilities', 'warm'), isUnchecked && noFlawIn(vulnerabilities)],
    [
      link(tag('missing or failed', 'warm'), unknown),
      lines(problems.map(({ target, reason }) => link(`${target}: ${reason}`, unknown))),
    ],
    [link(tag('not known', 'warm'), unknown), lines(unread)],
    [tag('warning'), lines(vulnerabilities.warnings)],
  ];
  return rows.filter(([, detail]) => detail);
}

function languagesOf({ repositories }: FleetData): Block {
  const byName = groupedBy(
    repositories.flatMap(({ languages }) => languages),
    ([name]) => name,
  );
  const shares = Array.from(byName, ([name, sizes]) => ({
    name,
    size: sizes.reduce((sum, [, bytes]) => sum + bytes, 0),
    note: repositoriesCounted(sizes.length),
    href: hrefOf('repositories', { language: name }),
  }));
  return { kind: 'shares', title: 'Languages', shares: shares.sort((a, b) => b.size - a.size) };
}

function resultsOf(data: FleetData, typed: string): View {
  const query = queryOf(typed);
  const items = searchItems(data.items, typed);
  const members = query.range === undefined ? search(data.repositories, query) : [];
  const flaws = searchFlaws(data, data.vulnerabilities.flaws, typed);
  const unheld = unheldAdvisory(data, typed);
  const isEmpty = !unheld && items.length + members.length + flaws.length === 0;
  // The kind of the best match comes first.
  const kinds = distinct([...items.map(({ kind }) => kind), ...KINDS]);
  const ofItems = kinds.map((kind) =>
    itemsTable(kind, ofKind(items, kind), typed, {
      empty: isEmpty && kind === 'package' && noMatchIn(data, kind, typed),
    }),
  );
  const [member] = members;
  const isMemberFirst = member && fitsAsWell(member, items[0], query);
  const ofMembers = repositoriesTable(data, members, {});
  const bestItem = items[0] && itemHref(items[0], { range: query.range });
  const bestFlaw = flaws[0] && hrefOf('vulnerability', { id: flaws[0].id });
  return {
    title: 'Search',
    best: isMemberFirst ? hrefOf('repository', { id: member.name }) : (bestItem ?? bestFlaw),
    blocks: [
      ...(isMemberFirst ? [ofMembers, ...ofItems] : [...ofItems, ofMembers]),
      flawsTable('Vulnerabilities', flaws, { empty: unheld }),
    ],
  };
}

export function overviewView(data: FleetData, { q }: Params): View {
  if (q?.trim()) return resultsOf(data, q);
  const { vulnerabilities: found, repositories, items } = data;
  const doubts = found.doubts.length + data.doubts.length + data.problems.length;
  const covered = repositories.filter(({ gatheredAt }) => gatheredAt !== null).length;
  return {
    title: 'Overview',
    blocks: [
      table('Needs attention', concernsOf(data), {
        What: ([what]) => what,
        Detail: ([, detail]) => detail,
      }),
      {
        kind: 'figures',
        figures: [
          ['Repositories', covered, hrefOf('repositories', { state: 'gathered' })],
          flawsFigure(found, doubts === 0),
          ...KINDS.map(
            (kind) => [TITLES[kind], ofKind(items, kind).length, hrefOf(`${kind}s`)] as const,
          ),
        ],
      },
      flawsTable('The worst vulnerabilities', found.flaws.filter(isCertain), { first: 3 }),
      languagesOf(data),
      itemsTable('runtime', ofKind(items, 'runtime'), undefined, {}),
    ],
  };
}

export function unknownView(data: FleetData): View {
  const doubts = doubtsIn(data);
  const names = new Set(data.repositories.map(({ name }) => name));
  const isWhole = doubts.length + data.problems.length === 0;
  return {
    title: 'Not known',
    lead: isWhole
      ? 'All that bears on this page was read.'
      : 'Here, finding nothing proves nothing.',
    blocks: [
      table(
        'Missing or failed',
        data.problems,
        {
          Repository: ({ target }) => (names.has(target) ? repositoryLink(target) : target),
          Why: ({ reason }) => reason,
        },
        { first: LONG },
      ),
      doubtsTable(doubts, 'What this page may lack'),
    ],
  };
}
