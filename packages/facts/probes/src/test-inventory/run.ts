import { findTests, type TestClaim } from '@codegenie/lockfiles';
import {
  Assembled,
  forgetfulSteps,
  type Diagnostic,
  type JsonValue,
  type ProbeContext,
  type ProbeFiles,
  type RepoSnapshot,
  type Schema,
} from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import type { Facts as Build } from '../build-system/facts';
import { compiled } from '../compiled-schema';
import { factsFrom } from '../upstream';
import { findCoverage } from './coverage';
import { schema as factsSchema, type Facts, type Suite, type TestFile } from './facts';
import { summarize } from './summary';
import { readUsualTests } from './usual-tests';

export { summarySchema } from './facts';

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

async function takeInventory(
  files: ProbeFiles,
  { projects, frameworks }: Pick<Build, 'projects' | 'frameworks'>,
): Promise<Facts & { warnings: Diagnostic[] }> {
  const { claims: found, warnings } = await findTests({
    files,
    projects,
    frameworks,
    loadRegexEngine: async () => (await import('./javascript/safe-regex')).compileRegex,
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

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Assembled> {
  const { upstream, steps = forgetfulSteps(ctx.files) } = ctx;
  const { projects = [], frameworks = [] } = factsFrom(upstream, 'build_system') ?? {};
  const usual = await readUsualTests(steps);
  const given = [usual.digests, projects, frameworks] as JsonValue;
  const { value } = await steps.run({ name: 'inventory', given }, async (inner) => {
    const { warnings, ...facts } = await takeInventory(usual.over(inner.files), {
      projects,
      frameworks,
    });
    return { part: inner.seal(facts), summary: summarize(facts), warnings };
  });
  return new Assembled({ ...value, facts: steps.join([value.part]) });
}
