import { kindOfPath } from '../../testing/kind';
import { signReader, type Claim, type Survey } from '../../testing/survey';
import { EXTENSIONS } from '../files';

const source = signReader('deno', { deno: /\bDeno\.test\b|@std\/testing(?:@[^/\s]{1,32})?\/bdd/ });

/** The files that `deno test` picks by itself. */
const TEST_NAME = /(?:^|[/._])test\.\w+$|(?:^|\/)__tests__\//;

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension(...EXTENSIONS).filter((one) => TEST_NAME.test(one))) {
    const project = survey
      .projectsAbove(file, 'npm')
      .find(({ package_manager: tool }) => tool === 'deno');
    if (!project || !(await survey.read(file, source))?.length) continue;
    claims.push({
      file,
      project,
      framework: 'deno',
      kind: kindOfPath(project.path, file),
      command: project.commands.test,
    });
  }
  return claims;
}
