// What a change reaches. `selection.ts` finds the tests, `ranking.ts` puts them in order, and `runs.ts`
// gives their commands.
import type { Knowledge } from '@codegenie/answer-kit';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import type { Definition } from '@codegenie/symbols';
import { ownerFinder } from '../owners';
import type { BlindSpot } from './blind-spots';
import { changedDefinitions } from './callers';
import type { Evidence } from './evidence';
import { rankTests, type RankedTest } from './ranking';
import { testCommands, testRuns, type TestCommand, type TestRun } from './runs';
import { selectTests, type Selection } from './selection';

export type { TestRun };

export type ImpactAnswer = {
  readonly changed: readonly string[];
  /** The definitions that the changed lines lie in, where those lines are known. */
  readonly symbols?: readonly Pick<Definition, 'qualified_name' | 'kind' | 'file' | 'line'>[];
  /** Every test in `tests`, the likeliest first. */
  readonly ranked?: readonly RankedTest[];
  /** How many tests `top` left out. */
  readonly omitted?: number;
  /** How many other tests the reached projects and their dependents have. Nothing was seen to lead to them, and `wide` lists them. */
  readonly unlisted?: number;
  /** They run those tests, and as little else as each runner allows. */
  readonly commands?: readonly TestCommand[];
  readonly tests: readonly TestRun[];
  /** The other files that use them, however indirectly, nearest first. */
  readonly reached: readonly string[];
  readonly projects: readonly string[];
  /** Of the changed files. */
  readonly owners: readonly { readonly name: string; readonly files: readonly string[] }[];
  readonly blind_spots: readonly BlindSpot[];
};

export interface ImpactOptions extends Evidence {
  /** Give only this many of the likeliest tests. */
  readonly top?: number;
  /** Also list the tests that `unlisted` counts. */
  readonly wide?: boolean;
}

function ownersOf(knowledge: Knowledge, changed: readonly string[]): ImpactAnswer['owners'] {
  const pairs = changed
    .map(ownerFinder(knowledge))
    .flatMap(({ file, owners }) => owners.map((name) => ({ name, file })));
  const byName = groupedBy(pairs, ({ name }) => name);
  return sortedOnce(byName.keys()).map((name) => ({
    name,
    files: byName.get(name)?.map(({ file }) => file) ?? [],
  }));
}

export function impactOf(
  knowledge: Knowledge,
  changed: readonly string[],
  { tests, unlisted, reached, others, projects, spots }: Selection,
  options: ImpactOptions,
): ImpactAnswer {
  const { symbols, edits, top = Infinity, wide = false } = options;
  const definitions = symbols
    ? changed.flatMap((file) => changedDefinitions(symbols, file, edits?.get(file)))
    : [];
  const all = [
    ...rankTests(tests, { files: changed, definitions, reached, others }, options),
    ...(wide ? unlisted : []).map((file) => ({
      file,
      reason: 'its project is, or depends on, one that the change reaches',
    })),
  ];
  const ranked = all.slice(0, top);
  const files = ranked.map(({ file }) => file);
  const present = new Set(knowledge.files);
  return {
    changed,
    symbols: definitions
      .filter(({ file }) => edits?.has(file))
      .map(({ qualified_name, kind, file, line }) => ({ qualified_name, kind, file, line })),
    ranked,
    omitted: all.length - ranked.length,
    unlisted: wide ? 0 : unlisted.length,
    commands: testCommands(files, knowledge, symbols),
    tests: testRuns(files, knowledge),
    reached: [...reached.keys()].slice(changed.length).filter((file) => present.has(file)),
    projects: sortedOnce(projects),
    owners: ownersOf(knowledge, changed),
    blind_spots: spots,
  };
}

/** What a change to these files reaches. It errs towards more. `before` has the imports of files that are now gone. */
export function impact(
  knowledge: Knowledge,
  paths: readonly string[],
  before?: Knowledge,
  options: ImpactOptions = {},
): ImpactAnswer {
  const changed = sortedOnce(paths);
  return impactOf(knowledge, changed, selectTests(knowledge, changed, before, options), options);
}
