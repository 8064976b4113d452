import { below } from '../testing/paths';
import { signReader, type Claim, type Survey } from '../testing/survey';

export const source = signReader('rust', {
  attribute: /^[ \t]*#\[(?:\w+::)?(?:test|rstest|test_case|wasm_bindgen_test|quickcheck)[\](]/m,
  // Tests are often written through a macro of the project's own, such as `check!(name, …)`.
  macro: /^\w+! ?[({]/m,
  definesMacro: /^macro_rules!/m,
});

/** Cargo builds each of these as a test program. */
const TEST_TARGET = /^tests\/(?:[^/]+|[^/]+\/main)\.rs$/;

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('rs')) {
    const [project] = survey.projectsAbove(file, 'cargo');
    if (!project) continue;
    const path = below(project.path, file);
    const signs = (await survey.read(file, source)) ?? [];
    const isOutside = path.startsWith('tests/');
    const isByMacro =
      TEST_TARGET.test(path) && signs.includes('macro') && !signs.includes('definesMacro');
    if (!signs.includes('attribute') && !isByMacro) continue;
    const kind = isOutside ? 'integration' : 'unit';
    claims.push({ file, project, framework: 'cargo', kind, command: 'cargo test' });
  }
  return claims;
}
