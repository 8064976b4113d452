// Changes to what a package is, which its version does not show. Each side must state a thing for
// it to have changed: a lock that starts to record licences has changed none.
import { factsOf, type Knowledge, type Package } from '@codegenie/answer-kit';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { sourceText } from '../source';
import type { Change } from './change';

type Values = Pick<Change, 'before' | 'after'>;

interface Check {
  readonly id: string;
  readonly title: string;
  /** `earlier` is the same version if there was one, and else the versions that `row` may replace. */
  compare(row: Package, earlier: readonly Package[]): Values | undefined;
}

function hostOf({ source }: Package): string {
  if (!source) return '';
  return source.kind === 'archive' ? source.url.split('/', 3).join('/') : source.url;
}

/** A new version has a new URL or commit, so then only another host or repository is news. */
function compareSources(row: Package, earlier: readonly Package[]): Values | undefined {
  // Formats differ in whether they name a registry, and a manifest names none.
  const comparable = earlier.filter(({ file }) => file === row.file);
  const isAlike = (old: Package): boolean =>
    old.version === row.version
      ? sourceText(old.source) === sourceText(row.source)
      : hostOf(old) === hostOf(row);
  if (comparable.length === 0 || comparable.some(isAlike)) return undefined;
  return {
    before: sortedOnce(comparable.map(({ source }) => sourceText(source))),
    after: [sourceText(row.source)],
  };
}

/** A new algorithm is no change, and nor is a file that is only added or dropped for some platform. */
function compareDigests(row: Package, earlier: readonly Package[]): Values | undefined {
  const old = earlier.find(({ version, file }) => version === row.version && file === row.file);
  const was = old?.digests ?? [];
  const is = row.digests ?? [];
  if (was.length > 0 && is.length === 0) return { before: was, after: [] };
  const algorithmOf = (digest: string): string => digest.slice(0, digest.indexOf(':'));
  const lost = was.filter((digest) => !is.includes(digest));
  const gained = is.filter((digest) => !was.includes(digest));
  const sharing = (digests: string[], others: string[]): string[] =>
    digests.filter((digest) => others.some((other) => algorithmOf(other) === algorithmOf(digest)));
  const before = sharing(lost, gained);
  return before.length > 0 ? { before, after: sharing(gained, lost) } : undefined;
}

function compareLicenses({ license }: Package, earlier: readonly Package[]): Values | undefined {
  const before = sortedOnce(earlier.flatMap((old) => old.license ?? []));
  return license === null || before.length === 0 || before.includes(license)
    ? undefined
    : { before, after: [license] };
}

function compareScripts(row: Package, earlier: readonly Package[]): Values | undefined {
  return row.install_script && earlier.every((old) => old.install_script === false)
    ? { before: [], after: [row.version ?? ''] }
    : undefined;
}

export const SUPPLY_CHAIN: readonly Check[] = [
  { id: 'source', title: 'Changed sources', compare: compareSources },
  { id: 'digest', title: 'Changed digests at the same version', compare: compareDigests },
  { id: 'license', title: 'Changed licences', compare: compareLicenses },
  { id: 'install_script', title: 'New install scripts', compare: compareScripts },
];

function copiesIn(side: Knowledge): Map<string, Package[]> {
  return groupedBy(
    factsOf(side, 'dependencies').packages,
    ({ ecosystem, name, file }) => `${ecosystem}\0${name}\0${posix.dirname(file)}`,
  );
}

function earlierOf(row: Package, was: readonly Package[], is: readonly Package[]): Package[] {
  const gone = was.filter((old) => !is.some(({ version }) => version === old.version));
  const candidates = [
    was.filter(({ version }) => version === row.version),
    gone.filter(({ direct }) => direct === row.direct),
    gone,
  ];
  return candidates.find((rows) => rows.length > 0) ?? [...was];
}

export function supplyChainChanges(before: Knowledge, after: Knowledge, all: boolean): Change[] {
  const was = copiesIn(before);
  const pairs = [...copiesIn(after)].flatMap(([key, is]) =>
    is
      .filter(({ role }) => all || role === 'main')
      .map((row) => ({ row, earlier: earlierOf(row, was.get(key) ?? [], is) })),
  );
  return SUPPLY_CHAIN.flatMap((check) =>
    pairs.flatMap(({ row, earlier }): Change | [] => {
      const values = check.compare(row, earlier);
      if (!values) return [];
      const { name, direct, file, line } = row;
      const change = values.before.length === 0 ? 'added' : 'changed';
      return { topic: check.id, change, name, transitive: direct === false, ...values, file, line };
    }),
  );
}
