// Every package, runtime, image and action of a fleet, with each version and each place that uses it.
import { encodeUse, type FleetData, type Item, type Member, type Use } from '@codegenie/explorer';
import type { Repository } from '@codegenie/fleet';
import { isUnreadVersion, selectGaps, sortedBy, type Gap } from '@codegenie/probes/facts';
import { sortVersions } from '@codegenie/versions';
import { canonical } from '../find/names';
import { readFacts, type Problem } from '../problems';
import { allRows } from '../row-lines';
import { schemeOf, type Row } from '../rows';
import { releaseOf } from './releases';

const LISTED = ['package', 'runtime', 'image', 'action'] as const;
const TOPICS = ['packages', 'versions', 'runtimes', 'images', 'ci'] as const;

const FROM_FIRST_RELEASE: Gap = {
  kind: 'not_scanned',
  message:
    'what was not read, and which runtimes and images only CI has, as release 0.1.0 kept neither',
  remedy: 'run "codegenie-fleet gather"',
  hides: TOPICS,
  role: 'main',
  file: '.',
};

/** A count of repositories, which are added in turn. */
interface Users {
  repositories: number;
  last: number;
}

interface Tally extends Users {
  readonly row: Row;
  readonly kind: Item['kind'];
  readonly versions: Map<string, Users & { readonly isRange: boolean; readonly uses: string[] }>;
  places: number;
  isDirect: boolean;
  isMain: boolean;
}

export interface Census extends Pick<FleetData, 'repositories' | 'files' | 'items' | 'limit'> {
  readonly problems: readonly Problem[];
  readonly gaps: readonly (Gap & { readonly repository: string })[];
}

function add(users: Users, repository: number): void {
  if (users.last !== repository) users.repositories += 1;
  users.last = repository;
}

function traitsOf({ direct, scope, ci, role }: Row): Use['traits'] {
  return [direct && 'direct', scope === 'dev' && 'dev', ci && 'CI', role !== 'main' && role].filter(
    (trait): trait is Use['traits'][number] => typeof trait === 'string',
  );
}

function count(tallies: Map<string, Tally>, row: Row, use: Use): void {
  const kind = LISTED.find((one) => one === row.kind);
  if (kind === undefined) return;
  const key = `${row.ecosystem ?? kind} ${canonical(row.name, row)}`;
  const nobody = { repositories: 0, last: -1 };
  const tally: Tally = tallies.get(key) ?? {
    ...nobody,
    row,
    kind,
    versions: new Map(),
    places: 0,
    isDirect: false,
    isMain: false,
  };
  const text = row.claimed ?? row.version ?? row.range ?? row.digest?.slice(0, 19) ?? '';
  const isRange = row.version === null && row.range !== undefined;
  const version = tally.versions.get(text) ?? { ...nobody, isRange, uses: [] };
  tallies.set(key, tally);
  tally.versions.set(text, version);
  add(tally, use.repository);
  add(version, use.repository);
  version.uses.push(encodeUse(use));
  tally.places += 1;
  tally.isDirect ||= row.direct === true;
  tally.isMain ||= row.role === 'main';
}

function itemOf(
  { row, kind, versions, repositories, isDirect, isMain }: Tally,
  hasUses: boolean,
): Item {
  const scheme = schemeOf(row);
  return {
    kind,
    name: row.name,
    ecosystem: row.ecosystem,
    scheme,
    repositories,
    isDirect: isDirect || undefined,
    isAside: !isMain || undefined,
    versions: sortVersions(scheme, versions.keys()).map((text) => {
      const version = versions.get(text);
      return {
        text: text || null,
        isRange: version?.isRange || undefined,
        isUnread: (kind === 'package' && isUnreadVersion(text || null)) || undefined,
        release: kind === 'runtime' ? releaseOf(row.name, text) : undefined,
        repositories: version?.repositories ?? 0,
        uses: hasUses ? version?.uses.join('') : undefined,
      };
    }),
  };
}

/** Past the limit every name and version stays. The places go first of what is everywhere and only indirect. */
function itemsOf(tallies: readonly Tally[], limit: number): Pick<Census, 'items' | 'limit'> {
  let room = limit;
  const kept = new Set(
    sortedBy(tallies, ({ kind, isDirect, places }) => [
      Number(kind === 'package'),
      Number(!isDirect),
      places,
    ]).filter(({ places }) => (room -= places) >= 0),
  );
  const items = sortedBy(tallies, ({ isMain, repositories, versions, row }) => [
    Number(!isMain),
    -repositories,
    -versions.size,
    row.name,
    row.ecosystem,
  ]).map((tally) => itemOf(tally, kept.has(tally)));
  return { items, ...(room < 0 && { limit }) };
}

/** It holds one entry of the inventory at a time. */
export function takeCensus(
  store: string,
  repositories: readonly Repository[],
  limit: number,
): Census {
  const tallies = new Map<string, Tally>();
  const files = new Map<string, number>();
  const problems: Problem[] = [];
  const gaps: Census['gaps'][number][] = [];
  const members = repositories.map((one, repository): Member => {
    const reading = readFacts(store, one, [...LISTED, 'language'], (lines) => [...allRows(lines)]);
    const { header, value: rows = [] } = reading.facts ?? {};
    problems.push(...reading.problems);
    for (const gap of selectGaps(header?.gaps ?? [], { topics: TOPICS }))
      gaps.push({ ...gap, repository: one.name });
    if (header && !header.gaps) gaps.push({ ...FROM_FIRST_RELEASE, repository: one.name });
    for (const row of rows) {
      const file = files.get(row.file ?? '') ?? files.size;
      files.set(row.file ?? '', file);
      count(tallies, row, { repository, file, line: row.line, traits: traitsOf(row) });
    }
    const languages = rows.flatMap(({ kind, name, size = 0 }) =>
      kind === 'language' ? [[name, size] as const] : [],
    );
    return {
      name: one.name,
      commit: header?.commit ?? null,
      gatheredAt: header?.gathered_at ?? null,
      languages: sortedBy(languages, ([, size]) => [-size]),
    };
  });
  return {
    repositories: members,
    files: [...files.keys()],
    ...itemsOf([...tallies.values()], limit),
    problems,
    gaps,
  };
}
