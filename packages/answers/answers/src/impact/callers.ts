// From the definitions that a change lies in to the tests that use them, however indirectly. Each step
// shares a weight out among the users, so what few use counts for more than what all do.
import { groupedBy } from '@codegenie/probes/facts';
import type { Definition, Symbols } from '@codegenie/symbols';
import type { Edit } from './evidence';

/** One reason to think that a test covers the change. */
export interface Clue {
  readonly file: string;
  readonly weight: number;
  readonly reason: string;
}

interface Visit {
  readonly definition: Definition;
  readonly weight: number;
  /** The changed definition that it leads to. */
  readonly origin: Definition;
  readonly steps: number;
}

/** The search ends after this many definitions, the weightiest first. A name that is in over half as many files as are left is passed over. */
const MOST = { definitions: 150, files: 2500 };
const KEPT = { perStep: 0.6, ifPossible: 0.3, byOwner: 0.3, byImport: 0.2 };
const LEAST_WEIGHT = 0.004;

/** Like Ruby's `module Shop` around a class, which every file opens and so says nothing of this one. */
function isWrapper(symbols: Symbols, definition: Definition): boolean {
  if (definition.kind !== 'module' && definition.kind !== 'mixin') return false;
  const inner = symbols
    .definedIn(definition.file)
    .filter((one) => symbols.parentOf(one) === definition);
  return inner.every(({ kind }) => !/^(?:method|function)$/.test(kind));
}

/** The innermost definitions around the changed lines. Without an edit, the outermost ones of the file. */
export function changedDefinitions(
  symbols: Symbols,
  file: string,
  edit: Edit | undefined,
): Definition[] {
  const all = symbols.definedIn(file);
  const isOutermost = (one: Definition): boolean => {
    const parent = symbols.parentOf(one);
    return !parent || (isWrapper(symbols, parent) && isOutermost(parent));
  };
  if (!edit) return all.filter((one) => !isWrapper(symbols, one) && isOutermost(one));
  const around = edit.lines.flatMap(
    (line) =>
      all.findLast(({ first_line: first, last_line: last }) => first <= line && line <= last) ?? [],
  );
  return [...new Set(around)];
}

function reasonOf({ definition, origin, steps }: Visit): string {
  const uses = `uses ${definition.qualified_name}`;
  if (steps === 0) return uses;
  const holds =
    definition.file === origin.file &&
    definition.first_line <= origin.first_line &&
    origin.last_line <= definition.last_line;
  const name = origin.name === definition.name ? origin.qualified_name : origin.name;
  return `${uses}, which ${holds ? 'holds' : 'leads to'} ${name}`;
}

export interface Callers {
  readonly clues: Clue[];
  /** The weight that reached each file that is no test. */
  readonly files: ReadonlyMap<string, number>;
}

export function callersOf(
  symbols: Symbols,
  changed: readonly Definition[],
  isTest: (file: string) => boolean,
): Callers {
  const share = 1 / Math.sqrt(changed.length);
  const waiting = new Map(
    changed.map((one): [Definition, Visit] => [
      one,
      { definition: one, weight: share, origin: one, steps: 0 },
    ]),
  );
  const done = new Set<Definition>();
  const clues: Clue[] = [];
  const files = new Map<string, number>();

  function offer(
    definition: Definition | undefined,
    weight: number,
    { origin, steps }: Visit,
  ): void {
    if (!definition || done.has(definition) || weight < LEAST_WEIGHT) return;
    const before = waiting.get(definition);
    const first =
      before && before.weight >= weight ? before : { definition, origin, steps: steps + 1 };
    waiting.set(definition, { ...first, weight: weight + (before?.weight ?? 0) });
  }

  for (let left = MOST.files; waiting.size > 0 && done.size < MOST.definitions;) {
    const visit = [...waiting.values()].reduce((a, b) => (b.weight > a.weight ? b : a));
    const { definition, weight } = visit;
    waiting.delete(definition);
    done.add(definition);
    files.set(definition.file, Math.max(files.get(definition.file) ?? 0, weight));
    const cost = symbols.mentioning(definition.name).length;
    const isAffordable = cost <= left / 2;
    if (isAffordable) left -= cost;
    const references = isAffordable ? symbols.references(definition) : [];
    const byFile = groupedBy(
      references.filter(({ file }) => isTest(file)),
      ({ file }) => file,
    );
    for (const [file, same] of byFile) {
      const count = same.reduce(
        (sum, { certainty, kind }) =>
          sum + (kind === 'import' ? KEPT.byImport : certainty === 'exact' ? 1 : KEPT.ifPossible),
        0,
      );
      const strength = count < 1 ? count : 1 + Math.log(count) / 2;
      clues.push({
        file,
        weight: (weight * strength) / Math.sqrt(byFile.size),
        reason: reasonOf(visit),
      });
    }
    const holders = groupedBy(
      references.filter(({ file, within }) => within && !isTest(file)),
      ({ within }) => `${within?.file ?? ''} ${within?.qualified_name ?? ''}`,
    );
    for (const same of holders.values()) {
      const isExact = same.some(({ certainty }) => certainty === 'exact');
      offer(
        same[0].within,
        (weight * KEPT.perStep * (isExact ? 1 : KEPT.ifPossible)) / Math.sqrt(holders.size),
        visit,
      );
    }
    // A method may be called by a framework, and a nested function through what is returned.
    const parent = symbols.parentOf(definition);
    offer(
      parent && isWrapper(symbols, parent) ? undefined : parent,
      weight * (references.length === 0 ? KEPT.perStep : KEPT.byOwner),
      visit,
    );
  }
  return { clues, files };
}
