import { findTests, type TestClaim } from '@codegenie/lockfiles';
import type {
  Findings,
  ProbeContext,
  ProbeFiles,
  RepoSnapshot,
  Schema,
} from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import { compiled } from '../compiled-schema';
import { factsFrom } from '../upstream';
import { findCoverage } from './coverage';
import { schema as factsSchema, type Facts, type Suite, type TestFile } from './facts';
import { compileRegex } from './javascript/safe-regex';

export { summarySchema } from './facts';
export { summarize } from './summary';

export const schema: Schema<Facts> = compiled(factsSchema);

function runOf({ command, runIn, runner, project }: TestClaim): NonNullable<TestFile['own_run']> {
  return {
    command,
    run_in: runIn ?? project?.path ?? '.',
    ...(runner !== undefined && { runner }),
  };
}

/** Tests that no manifest covers make a suite of the repository's root. */
function toRow(claim: TestClaim, suite: Suite | undefined, files: ProbeFiles): TestFile {
  const { file, project, framework, kind } = claim;
  const path = project?.path ?? (framework === null ? null : '.');
  const own = runOf(claim);
  const isAsSuite = suite
    ? own.command === suite.command && own.run_in === suite.run_in && own.runner === suite.runner
    : own.command === null;
  return {
    file,
    project: path,
    framework,
    kind,
    ...(!isAsSuite && { own_run: own }),
    role: files.roleOf(file),
  };
}

/** Where its files are run in several ways, a suite has the way that runs most of them. */
function toSuite(claims: readonly [TestClaim, ...TestClaim[]], files: ProbeFiles): Suite[] {
  const ways = groupedBy(claims, ({ command, runIn }) => JSON.stringify([command, runIn]));
  const [[claim] = claims] = sortedBy(ways.values(), (same) => [
    same[0].command === null ? 0 : -same.length,
  ]);
  const { project, framework, kind, shownBy } = claim;
  if (framework === null) return [];
  const path = project?.path ?? '.';
  const isMain = claims.some(({ file }) => files.roleOf(file) === 'main');
  return [
    {
      project: path,
      framework,
      kind,
      ...runOf(claim),
      files: claims.length,
      role: isMain ? 'main' : files.roleOf(claim.file),
      file: shownBy ?? project?.file ?? claim.file,
    },
  ];
}

export async function run(
  _repo: RepoSnapshot,
  { files, upstream }: ProbeContext,
): Promise<Findings<Facts>> {
  const { projects = [], frameworks = [] } = factsFrom(upstream, 'build_system') ?? {};
  const { claims: found, warnings } = await findTests({
    files,
    projects,
    frameworks,
    compileRegex,
  });
  const claims = sortedBy(found, ({ file }) => [file]);
  const keyOf = ({ project, framework, kind }: TestClaim): string =>
    `${project?.path ?? '.'}\0${framework ?? ''}\0${kind}`;
  const suites = new Map(
    Array.from(groupedBy(claims, keyOf), ([key, group]) => [key, toSuite(group, files)]),
  );
  return {
    suites: sortedBy([...suites.values()].flat(), ({ project, framework, kind }) => [
      project,
      framework,
      kind,
    ]),
    files: claims.map((claim) => toRow(claim, suites.get(keyOf(claim))?.[0], files)),
    coverage: await findCoverage(files, warnings),
    warnings,
  };
}
