import type { Diagnostic, FileReader, JsonValue } from '@codegenie/probe-contract';
import { ECOSYSTEMS, type Ecosystem } from './ecosystems';
import type { FileSource } from './repository';
import { surveyOf, type Claim, type Survey, type TestContext } from './testing/survey';

/** An add-on claims its projects' tests first, and the ecosystem's conventions take the rest. */
async function claimsOf(
  { tests, addOns = [] }: Ecosystem,
  survey: Survey,
  tools: ReadonlySet<string | null>,
): Promise<Claim[]> {
  const conventions = await tests.load();
  const addOn = addOns.find((one) => one.loadTests !== undefined && tools.has(one.tool));
  const first = await (await addOn?.loadTests?.())?.findTests(survey);
  if (!first) return conventions.findTests(survey);
  const claimed = new Set(first.map(({ file }) => file));
  const rest = await conventions.findTests({
    ...survey,
    withExtension: (...extensions) =>
      survey.withExtension(...extensions).filter((file) => !claimed.has(file)),
    projectsAbove: (file, id) =>
      survey.projectsAbove(file, id).filter((project) => project.package_manager !== addOn?.tool),
  });
  return [...first, ...rest];
}

/** Every test file and how it is run, by each ecosystem's conventions. */
export async function findTests(
  context: TestContext,
): Promise<{ claims: Claim[]; warnings: Diagnostic[] }> {
  const warnings: Diagnostic[] = [];
  const survey = surveyOf(context, warnings);
  const found: Claim[][] = [];
  const tools = new Set(context.projects.map((project) => project.package_manager));
  for (const ecosystem of ECOSYSTEMS) {
    if (!ecosystem.tests.extensions.some((one) => survey.withExtension(one).length > 0)) continue;
    found.push(await claimsOf(ecosystem, survey, tools));
  }
  return { claims: found.flat(), warnings };
}

/** The files that are named as most tests are, and what `findTests` reads them with. */
export async function usualTestsIn(
  files: FileSource,
): Promise<{ paths: string[]; reader: FileReader<JsonValue> }[]> {
  const found: Awaited<ReturnType<typeof usualTestsIn>> = [];
  for (const { tests } of ECOSYSTEMS.filter((one) => one.tests.usual.length > 0)) {
    const paths = files.list(...tests.usual).filter((path) => files.roleOf(path) !== 'fixture');
    const reader = paths.length > 0 ? (await tests.load()).source : undefined;
    if (reader) found.push({ paths, reader });
  }
  return found;
}
