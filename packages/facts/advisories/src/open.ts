// The questions that the store answers. Each reads only the blocks that it needs, and is remembered.
import { compareText } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import { signatureOf } from '@codegenie/safe-fs';
import { versionOrder } from '@codegenie/versions';
import { join } from 'node:path';
import { coveredAs, packageKey, type Covered } from './ecosystems';
import { flawOf, type Flaw } from './matching/flaw';
import { bearingOf, type Bearing, type PackageVersion } from './matching/hit';
import type { Order } from './matching/intervals';
import { recordsIn } from './matching/records';
import { storePathIn, type EcosystemStatus, type StoreStatus } from './store/layout';
import { openTables, type Tables } from './store/read';

/** A flaw, as it bears on one version of a package. */
export interface Hit extends Flaw, Bearing {}

export interface Described extends Flaw {
  readonly withdrawn: boolean;
  readonly packages: readonly Pick<PackageVersion, 'ecosystem' | 'name'>[];
}

export interface AdvisoryStore {
  readonly status: StoreStatus;
  /** Undefined if it cannot answer for this purl type, so that finding nothing there proves nothing. */
  coverageOf(ecosystem: string): EcosystemStatus | undefined;
  /** Whether any advisory names the package. It is the quick test, for a long list. */
  mentions(ecosystem: string, name: string): boolean;
  /** By id. Only those whose `match` is `affected` are certain. */
  flawsOf(subject: PackageVersion): readonly Hit[];
  /** By an id or an alias, in any case. */
  describe(id: string): Described | undefined;
  close(): void;
}

function remembered<Value>(known: Map<string, Value>, key: string, work: () => Value): Value {
  const value = known.get(key) ?? work();
  known.set(key, value);
  return value;
}

function storeOf(tables: Tables): AdvisoryStore {
  const records = recordsIn(tables);
  const orders = new Map<string, Order>();
  const hits = new Map<string, Hit[]>();
  const mentioned = new Map<string, boolean>();

  function hitsOf(subject: PackageVersion, covered: Covered): Hit[] {
    const order = remembered(orders, covered.id, () => versionOrder(covered.versions));
    const about = records.about(packageKey(covered, subject.name));
    const families = groupedBy(about, (one) => records.familyOf(one)[0]?.id ?? one.id);
    return [...families.values()]
      .flatMap((same) => {
        const found = bearingOf(same, subject, covered, order);
        if (!found) return [];
        const { narrowed, ...bearing } = found;
        return { ...flawOf(narrowed, records.familyOf(same[0]), tables), ...bearing };
      })
      .sort((a, b) => compareText(a.id, b.id));
  }

  function mentions(ecosystem: string, name: string): boolean {
    return remembered(mentioned, `${ecosystem}\0${name}`, () => {
      const covered = coveredAs(ecosystem);
      return !!covered && tables.get('packages', packageKey(covered, name)) !== undefined;
    });
  }

  return {
    status: tables.status,
    coverageOf: (id) =>
      tables.status.ecosystems.find(({ ecosystem }) => ecosystem === coveredAs(id)?.osv),
    mentions,
    flawsOf(subject): readonly Hit[] {
      const { ecosystem, name, version, range } = subject;
      const covered = coveredAs(ecosystem);
      if (!covered || !mentions(ecosystem, name)) return [];
      const key = JSON.stringify([ecosystem, name, version ?? [range]]);
      return remembered(hits, key, () => hitsOf(subject, covered));
    },
    describe(id): Described | undefined {
      const called = records.called(id);
      const inForce = called.find(({ withdrawn }) => !withdrawn);
      if (called.length === 0) return undefined;
      const family = inForce ? records.familyOf(inForce) : called;
      const named = family.flatMap(({ affected }) => affected);
      const distinct = groupedBy(named, ({ ecosystem, name }) => `${ecosystem}\0${name}`);
      return {
        ...flawOf(family, family, tables),
        withdrawn: !inForce,
        packages: Array.from(distinct.values(), ([{ ecosystem, name }]) => ({ ecosystem, name })),
      };
    },
    close: () => tables.close(),
  };
}

/** Undefined if `folder` holds no store. Close it when you are done. */
export function openAdvisories(folder: string): AdvisoryStore | undefined {
  const tables = openTables(storePathIn(folder));
  return tables && storeOf(tables);
}

/** A text that changes whenever the store in `folder` does. */
export function advisoriesSignature(folder: string): string | undefined {
  return signatureOf(storePathIn(folder));
}

/** The feeds change daily, so two weeks without news means that nobody has fetched it. */
export function isOld({ as_of: asOf }: Pick<EcosystemStatus, 'as_of'>, now: Date): boolean {
  return asOf === null || now.getTime() - Date.parse(asOf) > 14 * 86_400_000;
}

export function defaultAdvisoriesFolder(home: string): string {
  return join(home, '.codegenie', 'advisories');
}
