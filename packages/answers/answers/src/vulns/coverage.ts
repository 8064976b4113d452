// What the advisories at hand cannot say: nothing about an ecosystem that they lack, and little if they are old.
import { ACTIONS, isOld, type AdvisoryStore } from '@codegenie/advisories';
import type { Gap } from '@codegenie/answer-kit';
import { ecosystemOf, shellWord } from '@codegenie/lockfiles/ecosystems';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import type { Subject } from './subject';

/** An ecosystem that is used here, and the advisories that it was checked against. */
export interface Checked {
  readonly ecosystem: string;
  readonly packages: number;
  readonly advisories: number;
  readonly as_of: string | null;
}

export interface Coverage {
  readonly checked: readonly Checked[];
  readonly gaps: readonly Gap[];
  readonly warnings: readonly string[];
}

interface Options {
  readonly now: Date;
  /** The store's folder, if it is not the default. */
  readonly folder?: string;
}

type Used = Pick<Subject, 'ecosystem' | 'name' | 'version' | 'role' | 'file'>;

function osvNameOf(ecosystem: string): string | undefined {
  return ecosystem === ACTIONS ? 'GitHub Actions' : ecosystemOf(ecosystem).osv;
}

export function updateCommand(folder: string | undefined): string {
  const flag = folder === undefined ? '' : ` --advisories ${shellWord(folder)}`;
  return `"codegenie-fix update-advisories${flag}"`;
}

function missing(message: string, { folder }: Options): Omit<Gap, 'file'> {
  const remedy = `run ${updateCommand(folder)}, or "codegenie advisories import" on a copy of OSV's data`;
  return { kind: 'no_advisories', message, remedy, hides: ['packages'], role: 'main' };
}

function gapOf(ecosystem: string, used: readonly Used[], options: Options): Gap {
  const osv = osvNameOf(ecosystem);
  const files = sortedOnce(used.map(({ file }) => file));
  const place = { file: files[0] ?? '.', ...(files.length > 1 && { files: files.length }) };
  if (osv !== undefined) {
    const message = `the vulnerabilities in ${osv}, for which no advisories were imported`;
    return { ...missing(message, options), ecosystems: [ecosystem], ...place };
  }
  return {
    kind: 'unread_format',
    message: `the vulnerabilities of ${ecosystem === 'generic' ? 'C and C++' : ecosystem} packages, for which OSV has no feed`,
    remedy: "read their makers' own advisories",
    hides: ['packages'],
    ecosystems: [ecosystem],
    role: 'main',
    ...place,
  };
}

function warningsOf(store: AdvisoryStore, ids: readonly string[], options: Options): string[] {
  const statuses = ids.flatMap((id) => store.coverageOf(id) ?? []);
  const old = statuses.filter((status) => isOld(status, options.now));
  const dates = old.map((one) => `${one.ecosystem} ${one.as_of?.slice(0, 10) ?? 'undated'}`);
  return [
    ...(old.length > 0
      ? [`the advisories are old (${dates.join(', ')}); run ${updateCommand(options.folder)}`]
      : []),
    ...statuses
      .filter(({ skipped }) => skipped > 0)
      .map(({ ecosystem, skipped }) => `the import skipped ${skipped} of the ${ecosystem} records`),
  ];
}

export function coverageOf(
  subjects: readonly Used[],
  store: AdvisoryStore | undefined,
  options: Options,
): Coverage {
  if (!store) {
    const gap = missing('which packages are vulnerable: there is no store of advisories', options);
    const ecosystems = sortedOnce(subjects.map((one) => one.ecosystem)).filter(osvNameOf);
    return {
      checked: [],
      gaps: [{ ...gap, ecosystems, file: subjects[0]?.file ?? '.' }],
      warnings: [],
    };
  }
  const used = groupedBy(subjects, ({ ecosystem }) => ecosystem);
  const checked: Checked[] = [];
  const gaps: Gap[] = [];
  for (const [ecosystem, some] of used) {
    const status = store.coverageOf(ecosystem);
    const packages = new Set(some.map(({ name, version }) => `${name}\0${version ?? ''}`)).size;
    if (status)
      checked.push({ ecosystem, packages, advisories: status.count, as_of: status.as_of });
    else gaps.push(gapOf(ecosystem, some, options));
  }
  return { checked, gaps, warnings: warningsOf(store, [...used.keys()], options) };
}
