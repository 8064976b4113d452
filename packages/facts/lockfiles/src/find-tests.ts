import type { Diagnostic } from '@codegenie/probe-contract';
import { ECOSYSTEMS } from './ecosystems';
import { surveyOf, type Claim, type TestContext } from './testing/survey';

/** Every test file and how it is run, by each ecosystem's conventions. */
export async function findTests(
  context: TestContext,
): Promise<{ claims: Claim[]; warnings: Diagnostic[] }> {
  const warnings: Diagnostic[] = [];
  const survey = surveyOf(context, warnings);
  const found: Claim[][] = [];
  for (const { tests } of ECOSYSTEMS) {
    if (!tests.extensions.some((one) => survey.withExtension(one).length > 0)) continue;
    const conventions = await tests.load();
    found.push(await conventions.findTests(survey));
  }
  return { claims: found.flat(), warnings };
}
