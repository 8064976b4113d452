import { kindOfPath } from '../testing/kind';
import { nameOf } from '../testing/paths';
import { signReader, type Claim, type Survey } from '../testing/survey';

const source = signReader('cpp', {
  doctest: /^#include [<"](?:doctest\/)?doctest\.h/m,
  googletest: /^(?:TEST|TEST_F|TEST_P|TYPED_TEST)\(\s{0,80}\w{1,200},/m,
  catch2: /^(?:TEST_CASE|TEST_CASE_METHOD|TEMPLATE_TEST_CASE|SCENARIO)\(/m,
  'boost-test': /^BOOST_(?:AUTO|FIXTURE)_TEST_CASE\(/m,
  main: /^(?:int|auto) main\(/m,
});

const IN_TESTS = /(?:^|\/)(?:tests?|unittests?)\//i;
const NAMED_AS_TEST = /^tests?[-_.]|[-_.](?:unit)?tests?\.|Tests?\./;

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('c', 'cc', 'cpp', 'cxx')) {
    const isNamed = NAMED_AS_TEST.test(nameOf(file));
    if (!isNamed && !IN_TESTS.test(file)) continue;
    const above = [
      ...survey.projectsAbove(file, 'generic'),
      ...survey.projectsAbove(file, 'bazel'),
    ];
    const project = above.find(({ commands }) => commands.test !== null) ?? above[0];
    const [sign] = (project && (await survey.read(file, source))) ?? [];
    // A program without a framework is a test only by its name, or directly in a folder of tests.
    if (
      !project ||
      sign === undefined ||
      (sign === 'main' && !isNamed && !/(?:^|\/)tests?\/(?!.*main)[^/]+$/.test(file))
    )
      continue;
    const kind = kindOfPath(project.path, file);
    claims.push({
      file,
      project,
      framework: sign === 'main' ? null : sign,
      kind,
      command: project.commands.test,
    });
  }
  return claims;
}
