import { kindOfPath } from '../../testing/kind';
import { signReader, type Claim, type Survey } from '../../testing/survey';

const source = signReader('sbt', {
  scalatest: /\borg\.scalatest\./,
  munit: /\bmunit\./,
  specs2: /\borg\.specs2\./,
  'zio-test': /\bzio\.test\./,
  scalacheck: /\borg\.scalacheck\./,
  junit: /\borg\.junit\./,
  suite: /^(?:final )?(?:class|object) \w{1,200}(?:Spec|Suite|Tests?|Specification|IT)\b/m,
});

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('scala', 'java')) {
    const sourceSet = /(?:^|\/)src\/(test|it)\//.exec(file)?.[1];
    const project =
      sourceSet &&
      survey.projectsAbove(file, 'maven').find(({ package_manager: tool }) => tool === 'sbt');
    const signs = (project && (await survey.read(file, source))) || [];
    if (
      !project ||
      !(signs.includes('suite') || (file.endsWith('.java') && signs.includes('junit')))
    )
      continue;
    const { test } = project.commands;
    claims.push({
      file,
      project,
      framework: signs.find((sign) => sign !== 'suite') ?? null,
      kind: sourceSet === 'it' ? 'integration' : kindOfPath(project.path, file),
      command: sourceSet === 'it' ? (test?.replace(/test$/, 'IntegrationTest/test') ?? null) : test,
    });
  }
  return claims;
}
