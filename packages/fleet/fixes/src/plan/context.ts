// All that the planner knows: one lock's graph, a registry, and the flaws of any version.
// It reads no file and runs no program.
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { compareVersions, sortVersions } from '@codegenie/versions';
import type { Files } from '../files';
import { isAmong } from '../flaws';
import type { Registry, Release, Requirement, Rules } from '../recipe';
import { remembered } from '../remembered';
import type { Flaw, FlawsOf } from '../report';
import type { Locked } from '../snapshot';
import { isNamed } from '../targets';
import { defaultRules } from './rules';

export interface PlanInput {
  /** The packages of one lock, and of the files that are joined to it. */
  readonly rows: readonly Locked[];
  readonly files: Files;
  readonly registry: Registry;
  readonly flawsOf?: FlawsOf | undefined;
  readonly allowMajor?: boolean | undefined;
  readonly allowOverrides?: boolean | undefined;
  /** The release that an upgrade asks for. */
  readonly wanted?: Release | undefined;
  /** Versions that were tried and failed, as `name@version`. */
  readonly avoided?: ReadonlySet<string>;
}

export interface Context extends PlanInput {
  readonly rules: Rules;
  parentsOf(row: Locked): readonly Locked[];
  /** Published after the row's version, lowest first. */
  laterVersionsOf(row: Locked): Promise<readonly string[]>;
  flawsAt(row: Locked, version: string): Promise<readonly Flaw[]>;
  /** The flaws of that version that the row's own does not have. */
  newFlawsAt(row: Locked, version: string): Promise<readonly Flaw[]>;
  /** What that version of `row` asks for. Nothing is known of one from outside a registry. */
  requirementsAt(row: Locked, version: string): Promise<readonly Requirement[]>;
}

export function isFromRegistry({ source }: Locked): boolean {
  return source === undefined || source.kind === 'registry';
}

/** The same registry, asked each question once. */
export function withMemory(registry: Registry): Registry {
  const versions = new Map<string, Promise<readonly string[]>>();
  const requirements = new Map<string, Promise<readonly Requirement[]>>();
  return {
    ...registry,
    versionsOf: (name) => remembered(versions, name, () => registry.versionsOf(name)),
    requirementsOf: (name, version) =>
      remembered(requirements, `${name}@${version}`, () => registry.requirementsOf(name, version)),
  };
}

export function contextOf(input: PlanInput): Context {
  const { rows, registry, flawsOf, wanted } = input;
  const scheme = rows[0] ? ecosystemOf(rows[0].ecosystem).versions : 'generic';
  const parents = new Map<string, Locked[]>();
  for (const row of rows)
    for (const purl of row.depends_on) remembered(parents, purl, () => []).push(row);
  const later = new Map<string, Promise<readonly string[]>>();
  const flaws = new Map<string, Promise<readonly Flaw[]>>();
  const flawsAt = ({ ecosystem, name }: Locked, version: string): Promise<readonly Flaw[]> =>
    remembered(
      flaws,
      `${name}@${version}`,
      async () => (await flawsOf?.({ ecosystem, name, version })) ?? [],
    );
  const rules = { ...defaultRules(scheme), ...registry.rules };

  /** An advisory can name a commit. That is taken only where no release has followed it. */
  async function versionsOf(row: Locked): Promise<readonly string[]> {
    const listed = await registry.versionsOf(row.name);
    if (registry.takesUnlisted === undefined) return listed;
    const isReleased = (fix: string): boolean =>
      listed.some(
        (one) => !rules.isPrerelease(one) && (compareVersions(scheme, one, fix) ?? -1) >= 0,
      );
    const fixes = (await flawsAt(row, row.version)).flatMap(({ fixedIn }) => fixedIn ?? []);
    const named = fixes.filter((fix) => !isReleased(fix));
    if (wanted && isNamed(row, wanted.name)) named.push(wanted.version);
    return [...new Set([...listed, ...named.filter((one) => registry.takesUnlisted?.(one))])];
  }

  return {
    ...input,
    rules,
    parentsOf: ({ purl }) => parents.get(purl) ?? [],
    laterVersionsOf: (row) =>
      remembered(later, row.purl, async () => {
        const all = isFromRegistry(row) ? await versionsOf(row) : [];
        return sortVersions(
          scheme,
          all.filter((one) => (compareVersions(scheme, one, row.version) ?? 0) > 0),
        );
      }),
    flawsAt,
    async newFlawsAt(row, version): Promise<readonly Flaw[]> {
      const old = await flawsAt(row, row.version);
      return (await flawsAt(row, version)).filter((flaw) => !isAmong(flaw, old));
    },
    async requirementsAt(row, version): Promise<readonly Requirement[]> {
      const all = isFromRegistry(row) ? await registry.requirementsOf(row.name, version) : [];
      return all.map((need) =>
        registry.isOverridden?.(need, { name: row.name, version }, input.files)
          ? { ...need, isOverridden: true }
          : need,
      );
    },
  };
}

export type VersionTest = (version: string) => boolean | Promise<boolean>;

/** Asks about one version at a time, since each answer may cost a request. */
export async function firstOf(
  versions: readonly string[],
  ...tests: VersionTest[]
): Promise<string | undefined> {
  async function passes(version: string): Promise<boolean> {
    for (const test of tests) if (!(await test(version))) return false;
    return true;
  }
  for (const version of versions) if (await passes(version)) return version;
  return undefined;
}
