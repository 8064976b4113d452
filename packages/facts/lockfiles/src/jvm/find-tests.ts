import { kindNamedBy, type Kind } from '../testing/kind';
import { below, nameOf } from '../testing/paths';
import { signReader, type Claim, type Survey, type TestedProject } from '../testing/survey';

export const source = signReader('jvm', {
  // A name or an `@` is found first, and its line read backwards: far quicker than trying every line.
  testng: /org\.testng\.(?<=^import (?:static )?.{11})/m,
  spock: /import spock\.(?<=^.{13})/m,
  kotest: /io\.kotest\.core\.spec\.(?<=^import .{20})/m,
  annotated:
    /@(?<=(?:^|[{;])[ \t]{0,80}@)(?:[\w.]{1,80}\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b/m,
  // A project's own annotation, which is made of JUnit's; or a runner that finds the tests, as Cucumber's does.
  composed: /@(?:(?<=^[ \t]{1,80}@)\w{1,80}Test|(?<=^@)(?:RunWith|Suite))\b/m,
  inherits: /\bclass \w+(?:\([^()]{0,200}\))?\s+(?:extends|implements|:) /,
  // Only the file's first class counts: a later one is a helper.
  abstract: /^(?:(?!(?:public )?(?:final )?class )[^\n]*\n)*?(?:public )?abstract class /,
});

const pomSigns = signReader('pom-tests', { skipped: /<skipITs>\s*true\s*</ });

const SOURCE_SET = /(?:^|\/)src\/(test|it|test[A-Z]\w*|[\w-]+[Tt]ests?)\//;
const TEST_FOLDER = /(?:^|\/)(?:tests?|javatests)\//;
/** Below this, `test` is the name of a package. */
const MAIN_SOURCES = /(?:^|\/)src\/(?:main|\w+Main)\//;
const ON_DEVICE = /^android(?:Instrumented|Device)?Test$/;
/** Only Kotlin Multiplatform has these, whichever plugin applies it. */
const COMMON_SOURCES = /(?:^|\/)src\/common(?:Main|Test)\//;
const TEST_NAME = /^Test[A-Z]|(?:Tests?|TestCase|IT|ITCase|Spec)\.\w+$/;
const FAILSAFE_NAME = /^IT[A-Z][a-z]|[a-z\d]IT(?:Case)?\.\w+$/;

/** A build can name any folder for its tests, and Ant and Bazel have no `src/test`. */
function sourceSetOf(path: string): string | undefined {
  return (
    SOURCE_SET.exec(path)?.[1] ??
    (TEST_FOLDER.test(path) && !MAIN_SOURCES.test(path) ? 'test' : undefined)
  );
}

function kindOf(project: string, sourceSet: string, name: string): Kind {
  if (ON_DEVICE.test(sourceSet) || sourceSet === 'it' || FAILSAFE_NAME.test(name))
    return 'integration';
  const byName = /IntegrationTests?\.\w+$/.test(name) ? 'integration' : 'unit';
  return kindNamedBy(sourceSet) ?? kindNamedBy(nameOf(project)) ?? byName;
}

/** Surefire skips what Failsafe runs, and Gradle's `test` runs only the source set of that name. */
function commandOf(
  project: TestedProject,
  sourceSet: string,
  name: string,
  { isMultiplatform, skipsFailsafe }: { isMultiplatform: boolean; skipsFailsafe: boolean },
): string | null {
  const { test } = project.commands;
  if (test === null) return null;
  const verify = skipsFailsafe ? ' -DskipITs=false verify' : ' verify';
  if (project.file.endsWith('pom.xml'))
    return FAILSAFE_NAME.test(name) ? test.replace(/ test$/, verify) : test;
  const running = (task: string): string =>
    test.replace(/\b(?:test allTests|test|allTests)$/, task);
  if (ON_DEVICE.test(sourceSet)) return running('connectedAndroidTest');
  // Most of its source sets have no task of their own.
  if (isMultiplatform || /(?<! test) allTests$/.test(test)) return running('allTests');
  return running(sourceSet.startsWith('test') ? 'test' : sourceSet);
}

/** As Quarkus's template does, by a property. */
async function skipsFailsafe(survey: Survey, file: string): Promise<boolean> {
  for (const { file: manifest } of survey.projectsAbove(file, 'maven'))
    if (manifest.endsWith('pom.xml') && (await survey.read(manifest, pomSigns))?.length)
      return true;
  return false;
}

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  const common = survey.withExtension('kt').filter((file) => COMMON_SOURCES.test(file));
  const multiplatform = new Set(common.map((file) => survey.projectsAbove(file, 'maven')[0]));
  for (const file of survey.withExtension('java', 'kt', 'groovy', 'scala')) {
    if (!SOURCE_SET.test(file) && !TEST_FOLDER.test(file)) continue;
    const [project] = survey.projectsAbove(file, 'maven');
    const folder = project?.path ?? '.';
    const sourceSet = sourceSetOf(below(folder, file));
    if (sourceSet === undefined || sourceSet === 'testFixtures') continue;
    const name = nameOf(file);
    const signs = (await survey.read(file, source)) ?? [];
    const mayHoldTests = signs.includes('inherits') || signs.includes('composed');
    const isByName = mayHoldTests && /(?:Tests?|IT|Spec)\.\w+$/.test(name);
    if (signs.includes('abstract') || !(signs.includes('annotated') || isByName)) continue;
    if (project?.file.endsWith('pom.xml') && !TEST_NAME.test(name) && !FAILSAFE_NAME.test(name))
      continue;
    const usual = file.endsWith('.scala') && !signs.includes('annotated') ? null : 'junit';
    const setup = {
      isMultiplatform: multiplatform.has(project),
      skipsFailsafe: FAILSAFE_NAME.test(name) && (await skipsFailsafe(survey, file)),
    };
    claims.push({
      file,
      project,
      framework: ['testng', 'spock', 'kotest'].find((one) => signs.includes(one)) ?? usual,
      kind: kindOf(folder, sourceSet, name),
      command: project ? commandOf(project, sourceSet, name, setup) : null,
    });
  }
  return claims;
}
