// The selected tests, grouped by the command that runs them.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';

type TestFile = BuiltInFacts['test_inventory']['files'][number];

export type TestRun = {
  readonly project: string | null;
  readonly framework: string | null;
  readonly command: string | null;
  /** The folder in which to type it. */
  readonly run_in: string | null;
  readonly files: readonly string[];
};

function keyOf({
  project,
  framework,
  kind,
}: Pick<TestFile, 'project' | 'framework' | 'kind'>): string {
  return JSON.stringify([project, framework, kind]);
}

/** The runs, and the files in each, keep the order of `selected`. */
export function testRuns(selected: readonly string[], knowledge: Knowledge): TestRun[] {
  const { files, suites } = factsOf(knowledge, 'test_inventory');
  const byFile = groupedBy(files, ({ file }) => file);
  const suitesByKey = groupedBy(suites, keyOf);
  const groups = groupedBy(
    selected.flatMap((file) => byFile.get(file) ?? []),
    keyOf,
  );
  return Array.from(groups, ([key, rows]) => {
    const suite = suitesByKey.get(key)?.[0];
    return {
      project: rows[0].project,
      framework: rows[0].framework,
      command: suite?.command ?? null,
      run_in: suite?.run_in ?? null,
      files: rows.map(({ file }) => file),
    };
  });
}
