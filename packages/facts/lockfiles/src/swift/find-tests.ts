import { kindOfPath } from '../testing/kind';
import { below } from '../testing/paths';
import { signReader, type Claim, type Survey } from '../testing/survey';

const source = signReader('swift', {
  'swift-testing': /^[ \t]{0,80}@Test\b/m,
  xctest: /\bfunc test\w{0,200}\(\)/,
  imported: /\bXCT/,
  quick: /: (?:Quick|Async)Spec\b/,
});

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('swift')) {
    if (!/Tests?\//.test(file)) continue;
    const signs = (await survey.read(file, source)) ?? [];
    const framework = signs.find((sign) =>
      sign === 'xctest' ? signs.includes('imported') : sign !== 'imported',
    );
    if (framework === undefined) continue;
    const [swift] = survey.projectsAbove(file, 'swift');
    const project = swift ?? survey.projectsAbove(file, 'cocoapods')[0];
    const folder = project?.path ?? '.';
    const kind = /UITests\//.test(below(folder, file)) ? 'e2e' : kindOfPath(folder, file);
    // Xcode needs a scheme and a destination, which no manifest names.
    claims.push({ file, project, framework, kind, command: swift?.commands.test ?? null });
  }
  return claims;
}
