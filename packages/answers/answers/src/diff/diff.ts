import type { Gap, Knowledge } from '@codegenie/answer-kit';
import type { Diagnostic } from '@codegenie/probe-contract';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import { NEEDS } from '../needs';
import type { Mention } from '../vulns/mentions';
import { gapsBetween } from './gaps';
import type { Change } from './change';
import type { OtherEdit } from './other-edits';
import { withoutRangesOfMoved } from './ranges';
import { supplyChainChanges } from './supply-chain';
import { TOPICS, type Item, type Topic } from './topics';

export type { Change };

export type DiffAnswer = {
  readonly changes: readonly Change[];
  /** Files that only one side could read. What they held shows as added or removed. */
  readonly warnings: readonly Diagnostic[];
  /** The flaws that the change brings in and takes away. Absent without a store of advisories. */
  readonly vulnerabilities?: Readonly<Record<'added' | 'removed', readonly Mention[]>>;
  /** What may have changed unseen, such as a changed lock of a kind that is not read. */
  readonly gaps?: readonly Gap[];
  /** Edits to manifests, pipelines and the like that no change tells of. Absent if there are none. */
  readonly other_edits?: readonly OtherEdit[];
};

function compare(
  topic: Topic,
  before: readonly Item[] = [],
  after: readonly Item[] = [],
): Change[] {
  const was = new Set(before.flatMap(({ values }) => values));
  const is = new Set(after.flatMap(({ values }) => values));
  const lost = sortedOnce(was).filter((value) => !is.has(value));
  const gained = sortedOnce(is).filter((value) => !was.has(value));
  const cited =
    after.find(({ values }) => values.some((value) => !was.has(value))) ?? after[0] ?? before[0];
  const isOnBoth = before.length > 0 && after.length > 0;
  if (!cited || (isOnBoth ? lost.length + gained.length === 0 : topic.isDetail)) return [];
  const oneSided = after.length > 0 ? 'added' : 'removed';
  return [
    {
      topic: topic.id,
      change: isOnBoth ? 'changed' : oneSided,
      name: cited.name,
      transitive: [...before, ...after].every(({ isTransitive }) => isTransitive),
      before: lost,
      after: gained,
      file: cited.file,
      line: cited.line ?? null,
    },
  ];
}

/** A package's direct and transitive copies move apart. One that only becomes the other has not moved. */
function compareCopies(
  topic: Topic,
  before: readonly Item[] = [],
  after: readonly Item[] = [],
): Change[] {
  const direct = (items: readonly Item[], others: readonly Item[]): Item[] => {
    const hasDirect = others.some((one) => !one.isTransitive);
    return items.filter(
      ({ isTransitive, values: [value] }) =>
        !isTransitive && (hasDirect || !others.some(({ values }) => values[0] === value)),
    );
  };
  const transitive = (items: readonly Item[], others: readonly Item[]): Item[] =>
    items.filter(({ isTransitive, values: [value] }) => {
      const same = others.filter(({ values }) => values[0] === value);
      return isTransitive && (same.length === 0 || same.some((one) => one.isTransitive));
    });
  return [
    ...compare(topic, direct(before, after), direct(after, before)),
    ...compare(topic, transitive(before, after), transitive(after, before)),
  ];
}

function onlyIn(one: Knowledge, other: Knowledge): Diagnostic[] {
  const warningsOf = ({ outputs }: Knowledge): Diagnostic[] =>
    NEEDS.diff.flatMap((probe) => outputs[probe]?.warnings ?? []);
  const keyOf = ({ code, file }: Diagnostic): string => `${code} ${file ?? ''}`;
  const shared = new Set(warningsOf(other).map(keyOf));
  return Array.from(
    groupedBy(
      warningsOf(one).filter((warning) => !shared.has(keyOf(warning))),
      keyOf,
    ).values(),
    ([first]) => first,
  );
}

/** What differs in the facts, for the main role unless `all`. A line that only moved is no change. */
export function diff(
  before: Knowledge,
  after: Knowledge,
  { all = false }: { readonly all?: boolean } = {},
): DiffAnswer {
  const ordinary = TOPICS.flatMap((topic) => {
    const byKey = (side: Knowledge): Map<string, Item[]> =>
      groupedBy(
        topic.itemsOf(side).filter(({ role = 'main' }) => all || role === 'main'),
        ({ name, within }) => `${name}\0${within}`,
      );
    const was = byKey(before);
    const is = byKey(after);
    return sortedOnce([...was.keys(), ...is.keys()]).flatMap((key) =>
      compareCopies(topic, was.get(key), is.get(key)),
    );
  });
  const changes = [
    ...supplyChainChanges(before, after, all),
    ...withoutRangesOfMoved(ordinary, before, after),
  ];
  return {
    changes,
    warnings: [...onlyIn(after, before), ...onlyIn(before, after)],
    gaps: gapsBetween(before, after, changes, all),
  };
}
