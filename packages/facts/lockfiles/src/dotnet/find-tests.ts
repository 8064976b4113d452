import { kindOfPath } from '../testing/kind';
import { signReader, type Claim, type Survey } from '../testing/survey';

/** It may follow others in its brackets, and have its namespace before it. */
function attribute(name: string): RegExp {
  const before = String.raw`^[ \t]*[[<]{1,2}(?:[^\]\n]{1,200}, ?)?(?:[\w.]{1,80}\.)?`;
  return new RegExp(String.raw`${before}(?:${name})[\](,>]`, 'm');
}

export const source = signReader('dotnet', {
  xunit: attribute(String.raw`\w{0,40}(?:Fact|Theory)(?:[A-Z]\w{0,40})?`),
  mstest: attribute('(?:Data)?TestMethod'),
  nunit: attribute('Test|TestCase|TestCaseSource'),
  // It has NUnit's attribute, so only its package tells them apart.
  tunit: attribute('Test'),
  inherits:
    /^[ \t]*public (?:sealed )?class \w{1,200}Tests?(?:\([^()]{0,300}\))?\s{0,80}: (?!I[A-Z])/m,
});
const FRAMEWORKS = ['xunit', 'mstest', 'nunit', 'tunit'];

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('cs', 'fs', 'vb')) {
    const projects = survey.projectsAbove(file, 'nuget');
    const project = projects.find(({ file: manifest }) => manifest.endsWith('proj'));
    if (!project || (project.commands.test === null && !/test|spec/i.test(file))) continue;
    const signs = (await survey.read(file, source)) ?? [];
    const own = FRAMEWORKS.filter((name) => signs.includes(name));
    // A class that inherits all its tests has no attribute to go by.
    const candidates = own.length === 0 && signs.includes('inherits') ? FRAMEWORKS : own;
    const framework = candidates.find((name) => survey.declares(project, name)) ?? own[0];
    if (framework === undefined) continue;
    const command = project.commands.test ?? 'dotnet test';
    claims.push({ file, project, framework, kind: kindOfPath(project.path, file), command });
  }
  return claims;
}
