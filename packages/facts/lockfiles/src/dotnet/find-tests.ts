import { kindOfPath } from '../testing/kind';
import { signReader, type Claim, type Survey } from '../testing/survey';

const source = signReader('dotnet', {
  xunit: /^[ \t]*[[<]{1,2}\w{0,40}(?:Fact|Theory)[\](,>]/m,
  mstest: /^[ \t]*[[<]{1,2}(?:Data)?TestMethod[\](,>]/m,
  nunit: /^[ \t]*[[<]{1,2}(?:Test|TestCase|TestCaseSource)[\](,>]/m,
});

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('cs', 'fs', 'vb')) {
    const projects = survey.projectsAbove(file, 'nuget');
    const project = projects.find(({ file: manifest }) => manifest.endsWith('proj'));
    if (!project || (project.commands.test === null && !/test|spec/i.test(file))) continue;
    const signs = (await survey.read(file, source)) ?? [];
    const framework = signs.find((name) => survey.declares(project, name)) ?? signs[0];
    if (framework === undefined) continue;
    const command = project.commands.test ?? 'dotnet test';
    claims.push({ file, project, framework, kind: kindOfPath(project.path, file), command });
  }
  return claims;
}
