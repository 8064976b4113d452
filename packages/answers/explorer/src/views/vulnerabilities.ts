// The same on both pages. A fleet's occurrences also name their repository.
import type { Doubt, Flaw, Occurrence, Vulnerabilities } from '../data/common';
import { hrefOf, type Params } from '../route';
import { distinct } from '../rows';
import { faceted } from '../search';
import type { PageData } from '../site';
import { code, commas, counted, facts, lines, link, LONG, note, place, table, tag } from '../view';
import type { Block, Cell, Table, Tone, View } from '../view';
import { isCertain } from './flaw-counts';
import { searchFlaws, unheldAdvisory } from './flaw-search';

const TONES: Readonly<Record<string, Tone | undefined>> = {
  critical: 'bad',
  high: 'bad',
  medium: 'warm',
};

export function packageHref({ ecosystem, name }: Pick<Flaw, 'ecosystem' | 'name'>): string {
  return hrefOf('package', { id: `${ecosystem}:${name}` });
}

export function repositoryLink(name: string | undefined): Cell {
  return name !== undefined && link(name, hrefOf('repository', { id: name }));
}

function gravity(flaw: Flaw): Cell {
  const { kind, severity, isExploited, occurrences } = flaw;
  const isSaidByKind = kind === 'malware' || (kind !== 'vulnerability' && severity === 'unknown');
  return [
    tag(isSaidByKind ? kind : severity, TONES[severity]),
    isExploited && tag('exploited', 'bad'),
    !isCertain(flaw) && tag(occurrences[0]?.state ?? ''),
  ];
}

function reachOf({ reach, evidence, ...where }: Occurrence): Cell {
  return [reach, note(place(evidence ?? where))];
}

function whereIs(flaw: Flaw): Cell {
  const repositories = distinct(flaw.occurrences.flatMap(({ repository }) => repository ?? []));
  if (repositories.length === 0) return lines(flaw.occurrences.map(reachOf), 1);
  const reaches = distinct(flaw.occurrences.map(({ reach }) => reach));
  const text = counted(repositories.length, 'repository', 'repositories');
  return [link(text, hrefOf('vulnerability', { id: flaw.id })), note(reaches.join(', '))];
}

function fixOf({ kind, fix }: Flaw): Cell {
  if (kind === 'malware') return 'remove it';
  return fix === null ? 'none' : code(fix);
}

export function flawsTable(
  title: string,
  flaws: readonly Flaw[],
  options?: Parameters<typeof table>[3],
): Table {
  const columns = {
    Advisory: ({ id, summary }: Flaw): Cell => [
      link(id, hrefOf('vulnerability', { id })),
      note(summary),
    ],
    Severity: gravity,
    Package: (flaw: Flaw): Cell => [link(flaw.name, packageHref(flaw)), code(flaw.version)],
    'Fixed in': fixOf,
    Reach: whereIs,
  };
  return table(title, flaws, columns, options);
}

/** The search for vulnerabilities rests on the facts, and so repeats some of their doubts. */
export function doubtsIn(data: {
  doubts: readonly Doubt[];
  vulnerabilities: Vulnerabilities;
}): Doubt[] {
  const keyOf = ({ message, remedy }: Doubt): string => `${message}\n${remedy}`;
  const said = new Set(data.doubts.map(keyOf));
  return [...data.vulnerabilities.doubts.filter((one) => !said.has(keyOf(one))), ...data.doubts];
}

export function doubtsTable(doubts: readonly Doubt[], title: string = 'Not known'): Table {
  return table(title, doubts, {
    What: ({ message }) => message,
    Where: ({ places }) =>
      lines(
        places.map((one) => [repositoryLink(one.repository), place(one)]),
        2,
      ),
    'To settle it': ({ remedy }) => remedy,
  });
}

/** What to say where there is no flaw to show. */
export function noFlawIn({ checked, hasAdvisories }: Vulnerabilities, ecosystem?: string): string {
  if (ecosystem === undefined ? checked.length > 0 : checked.includes(ecosystem))
    return `None is known in the ${ecosystem ?? checked.join(', ')} packages that could be checked.`;
  if (hasAdvisories && ecosystem === undefined)
    return 'No package was checked: the advisories cover none that was found in the main code.';
  return 'Not known: the page was made without advisories for this. Run "codegenie-fix update-advisories", and make it again.';
}

/** Only the main code's packages are checked against advisories. */
export function notChecked(program: string): Cell {
  return [
    'Not checked: what only examples, fixtures or vendored code have. To check that too, run',
    code(`${program} vulns --all`),
  ];
}

function cautionsOf({ doubts, warnings }: Vulnerabilities): Block[] {
  return [doubtsTable(doubts), table('Warnings', warnings, { Warning: (warning) => warning })];
}

export function vulnerabilitiesView(data: PageData, params: Params, caveat?: Cell): View {
  const all = data.vulnerabilities;
  const { facets, rows } = faceted(all.flaws, params, {
    severity: ({ severity }) => [severity],
    reach: ({ occurrences }) => occurrences.map(({ reach }) => reach),
    state: ({ occurrences }) => occurrences.map(({ state }) => state ?? 'certain'),
  });
  const found = searchFlaws(data, rows, params.q);
  const isHeld = searchFlaws(data, all.flaws, params.q).length > 0;
  const none = all.flaws.length > 0 ? 'No finding matches.' : noFlawIn(all);
  const empty = (!isHeld && unheldAdvisory(data, params.q)) || none;
  return {
    title: 'Vulnerabilities',
    lead: ['Worst first. Reach says how near a package is to the code that ships.', caveat],
    filter: 'Filter by id, package or summary',
    facets,
    best: found[0] && hrefOf('vulnerability', { id: found[0].id }),
    blocks: [flawsTable('Findings', found, { first: LONG, empty }), ...cautionsOf(all)],
  };
}

export function vulnerabilityView({ flaws }: Vulnerabilities, id: string): View | undefined {
  const own = flaws.filter((one) => one.id === id || one.aliases.includes(id));
  const [first] = own;
  if (!first) return undefined;
  const rows = own.flatMap((flaw) => flaw.occurrences.map((one) => ({ flaw, ...one })));
  return {
    title: first.id,
    lead: first.summary,
    blocks: [
      facts({
        Severity: gravity(first),
        'Also called': commas(first.aliases),
        'More at': first.url !== null && code(first.url),
      }),
      table(
        'Affected',
        rows,
        {
          Package: ({ flaw, state }) => [
            link(flaw.name, packageHref(flaw)),
            code(flaw.version),
            state && tag(state),
          ],
          'Fixed in': ({ flaw }) => fixOf(flaw),
          Where: (row) => [repositoryLink(row.repository), note(place(row))],
          Reach: ({ reach, evidence }) => [reach, evidence && note(place(evidence))],
        },
        { first: LONG },
      ),
    ],
  };
}

export function flawsOfPackage({ flaws }: Vulnerabilities, id: string): Flaw[] {
  return flaws.filter(({ ecosystem, name }) => `${ecosystem}:${name}` === id);
}

/** Go's standard library and an action have flaws, and are in no list of packages. */
export function unlistedView(all: Vulnerabilities, id: string): View | undefined {
  const flaws = flawsOfPackage(all, id);
  const blocks = [flawsTable('Vulnerabilities', flaws, { first: LONG })];
  return flaws[0] && { title: flaws[0].name, blocks };
}
