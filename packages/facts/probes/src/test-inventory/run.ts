import { findTests, type TestClaim } from '@codegenie/lockfiles';
import type {
  Findings,
  ProbeContext,
  ProbeFiles,
  RepoSnapshot,
  Schema,
} from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import { schema as buildSchema } from '../build-system/facts';
import { findCoverage } from './coverage';
import { compiled } from '../compiled-schema';
import { schema as factsSchema, type Facts, type Suite, type TestFile } from './facts';
import { compileRegex } from './javascript/safe-regex';

export { summarySchema } from './facts';
export { summarize } from './summary';

export const schema: Schema<Facts> = compiled(factsSchema);

/** Tests that no manifest covers make a suite of the repository's root. */
function toRow({ file, project, framework, kind }: TestClaim, files: ProbeFiles): TestFile {
  const path = project?.path ?? (framework === null ? null : '.');
  return { file, project: path, framework, kind, role: files.roleOf(file) };
}

/** Where its files are run in several ways, a suite has the way that runs most of them. */
function toSuite(claims: readonly [TestClaim, ...TestClaim[]], files: ProbeFiles): Suite[] {
  const ways = groupedBy(claims, ({ command, runIn }) => JSON.stringify([command, runIn]));
  const [[claim] = claims] = sortedBy(ways.values(), (same) => [
    same[0].command === null ? 0 : -same.length,
  ]);
  const { project, framework, kind, command, runIn, shownBy } = claim;
  if (framework === null) return [];
  const path = project?.path ?? '.';
  const isMain = claims.some(({ file }) => files.roleOf(file) === 'main');
  return [
    {
      project: path,
      framework,
      kind,
      command,
      run_in: runIn ?? path,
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
  const { projects, frameworks } = buildSchema.parse(upstream.build_system?.output.rawArtifacts);
  const { claims: found, warnings } = await findTests({
    files,
    projects,
    frameworks,
    compileRegex,
  });
  const claims = sortedBy(found, ({ file }) => [file]);
  const groups = groupedBy(claims, ({ project, framework, kind }) =>
    JSON.stringify([project?.path ?? '.', framework, kind]),
  );
  const suites = [...groups.values()].flatMap((group) => toSuite(group, files));
  return {
    suites: sortedBy(suites, ({ project, framework, kind }) => [project, framework, kind]),
    files: claims.map((claim) => toRow(claim, files)),
    coverage: await findCoverage(files, warnings),
    warnings,
  };
}
