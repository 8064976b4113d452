import { shellWord } from '../folders';
import { compileGlobs, type PathTest } from '@codegenie/path-patterns';
import { kindOfPath } from '../testing/kind';
import { below, foldersAbove, isWithin, joined, nameOf } from '../testing/paths';
import { signReader, type Claim, type Survey, type TestedProject } from '../testing/survey';
import { importRootOf, needsOwnFolder, pytestCommand, through } from './pytest-command';
import { settingsIn, type PytestSettings } from './pytest-settings';

export const source = signReader('python', {
  tests: /^[ \t]*(?:async )?def test|^class (?:Test|\w+Tests?\()/m,
  pytest: /^(?:import|from) pytest\b/m,
  unittest: /^(?:import|from) (?:unittest(?!\.mock| import mock)|django\.test)\b|TestCase\):/m,
});

const PYTEST_NAMES = ['test_*.py', '*_test.py'];
const NEVER_ENTERED = ['.*', '*.egg', '_darcs', 'CVS', 'build', 'dist', 'node_modules', 'venv'];

interface Rules {
  readonly settings: PytestSettings | undefined;
  readonly isNamed: PathTest;
  readonly isOnTestPaths: PathTest;
}

function rulesOf(survey: Survey, settings?: PytestSettings): Rules {
  const or = (given: string[] | undefined, usual: string[]): string[] =>
    given?.length ? given : usual;
  const paths = or(settings?.paths, ['.']).map((path) => joined('.', path));
  const isListed = compileGlobs(paths.flatMap((path) => [path, joined(path, '**')]));
  const folder = settings?.folder ?? '.';
  // pytest starts from its own folder when `testpaths` name nothing.
  const listsAny =
    Boolean(settings?.paths.length) &&
    survey
      .withExtension('py')
      .some((file) => isWithin(folder, file) && isListed(below(folder, file)));
  return {
    settings,
    isNamed: compileGlobs([
      ...or(settings?.names, PYTEST_NAMES).map((name) => `**/${name}`),
      ...or(settings?.skipped, NEVER_ENTERED).map((name) => `!**/${joined(name, '**')}`),
      ...(settings?.ignored ?? []).flatMap((path) => [`!${path}`, `!${path}/**`]),
    ]),
    isOnTestPaths: (path) => !listsAny || isListed(path),
  };
}

/** Discovery enters only packages, so it has to start below the last folder that is not one. */
function unittestCommand(survey: Survey, folder: string, file: string): string {
  const start = importRootOf(survey, file, folder);
  const from =
    start === undefined || start === folder ? '' : ` -s ${shellWord(below(folder, start))}`;
  const pattern = nameOf(file).startsWith('test') ? '' : " -p '*_test.py'";
  return `python -m unittest${from || pattern ? ' discover' : ''}${from}${pattern}`;
}

async function claimOf(survey: Survey, file: string, rules: Rules): Promise<Claim | undefined> {
  const { settings } = rules;
  const path = below(settings?.folder ?? '.', file);
  const isNamed = rules.isNamed(path);
  if (!isNamed && (settings || !nameOf(file).startsWith('test'))) return undefined;
  const projects = survey.projectsAbove(file, 'pypi');
  const [project] = projects;
  const folder = project?.path ?? '.';
  // `testpaths` count only when pytest starts beside its settings, which a project below does not.
  const startsAtSettings = settings !== undefined && isWithin(folder, settings.folder);
  if (startsAtSettings && !rules.isOnTestPaths(path)) return undefined;
  const signs = (await survey.read(file, source)) ?? [];
  // Among tests, the name is enough: a file may import or generate its tests.
  if (!signs.includes('tests') && !(isNamed && /(?:^|\/)tests?\//.test(file))) return undefined;
  const declared = projects.map((one) => survey.declares(one, 'pytest')).find(Boolean);
  const common = { file, project, kind: kindOfPath(folder, file) };
  if (!settings && !declared && signs.includes('unittest') && !signs.includes('pytest')) {
    // `django-admin startproject` makes a folder of its own, often below the requirements.
    const site = foldersAbove(file).find(
      (one) => isWithin(folder, one) && survey.has(joined(one, 'manage.py')),
    );
    const command = site ? 'python manage.py test' : unittestCommand(survey, folder, file);
    return { ...common, framework: 'unittest', command: through(project, command), runIn: site };
  }
  if (!isNamed) return undefined;
  return {
    ...common,
    framework: 'pytest',
    command: pytestCommand(project, false),
    runIn: startsAtSettings ? settings.folder : folder,
    shownBy: settings?.file ?? declared,
  };
}

export async function findTests(survey: Survey): Promise<Claim[]> {
  const usual = rulesOf(survey);
  const known = new Map<string, Rules>();
  const claims: Claim[] = [];
  const asModule = new Set<TestedProject | undefined>();
  for (const file of survey.withExtension('py')) {
    let rules = usual;
    for (const folder of foldersAbove(file).reverse()) {
      const settings = known.has(folder) ? undefined : await settingsIn(survey, folder);
      rules = settings ? rulesOf(survey, settings) : (known.get(folder) ?? rules);
      known.set(folder, rules);
    }
    const claim = await claimOf(survey, file, rules);
    if (!claim) continue;
    claims.push(claim);
    const { framework, project } = claim;
    if (framework !== 'pytest' || asModule.has(project)) continue;
    if (await needsOwnFolder(survey, file, project, rules.settings)) asModule.add(project);
  }
  return claims.map((claim) =>
    claim.framework === 'pytest' && asModule.has(claim.project)
      ? { ...claim, command: pytestCommand(claim.project, true) }
      : claim,
  );
}
