import { leadingRows } from '@codegenie/probe-contract';
import { groupedBy, mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import type { Facts, Summary } from './facts';

/** The suites that one command runs, such as those of a workspace's members, make one row. */
export function summarize(facts: Facts): Summary {
  const runs = groupedBy(mainOf(facts.suites), ({ framework, kind, command, run_in: folder }) =>
    JSON.stringify([framework, kind, command, folder]),
  );
  const suites = Array.from(runs.values(), (same) => {
    const [{ project, framework, kind, command, run_in: folder, file }] = same;
    const isShared = same.length > 1;
    return withoutBlanks({
      project: isShared ? null : project,
      projects: isShared ? same.length : null,
      framework,
      kind,
      command,
      run_in: isShared || folder !== project ? folder : null,
      files: same.reduce((sum, { files }) => sum + files, 0),
      file,
    });
  });
  const coverage = mainOf(facts.coverage).map(({ role: _role, ...row }) => withoutBlanks(row));
  return {
    test_files: mainOf(facts.files).length,
    ...leadingRows(
      'suites',
      sortedBy(suites, ({ files = 0 }) => [-files]),
    ),
    ...leadingRows('coverage', coverage),
  };
}
