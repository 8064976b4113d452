import { ok } from '@codegenie/errors';
import { attributeOf, children, parseXml } from '@codegenie/parsers';
import { compileGlobs, type PathTest } from '@codegenie/path-patterns';
import type { FileReader } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import { kindOfPath } from '../testing/kind';
import { below, joined } from '../testing/paths';
import { signReader, type Claim, type Survey, type TestedProject } from '../testing/survey';

const CONFIGS = ['phpunit.xml', 'phpunit.dist.xml', 'phpunit.xml.dist'];

export const source = signReader('php', { abstract: /^abstract class /m });

const suiteGlobs: FileReader<string[]> = {
  id: 'phpunit',
  parse(bytes) {
    const parsed = parseXml(bytes);
    if (!parsed.ok) return parsed;
    const parts = [
      ...children(parsed.value, 'testsuites', 'testsuite'),
      ...children(parsed.value, 'testsuite'),
    ].flatMap((suite) => suite.children);
    return ok(
      parts.flatMap((part) => {
        const path = joined('.', part.text);
        if (part.name === 'exclude') return [`!${path}`, `!${path}/**`];
        const name = `${attributeOf(part, 'prefix') ?? ''}*${attributeOf(part, 'suffix') ?? 'Test.php'}`;
        return [part.name === 'directory' ? joined(path, `**/${name}`) : path];
      }),
    );
  },
};

function commandOf({ scripts, commands }: TestedProject, framework: string): string {
  const calls = new RegExp(`(?:^|[ /])${framework}(?: |$)`);
  const script = scripts.find(({ name, command }) => name === 'test' && calls.test(command));
  if (script) return 'composer test';
  // Symfony's bridge fetches a PHPUnit of its own.
  return commands.test?.endsWith('simple-phpunit') ? commands.test : `vendor/bin/${framework}`;
}

async function claimsIn(survey: Survey, files: readonly [string, ...string[]]): Promise<Claim[]> {
  const [project] = survey.projectsAbove(files[0], 'composer');
  const folder = project?.path ?? '.';
  const shownBy = CONFIGS.map((name) => joined(folder, name)).find((path) => survey.has(path));
  const globs = (shownBy && (await survey.read(shownBy, suiteGlobs))) || [];
  const isTest: PathTest = compileGlobs(globs.length > 0 ? globs : ['**/[Tt]est{,s}/**/*Test.php']);
  const framework = survey.declares(project, 'pest') ? 'pest' : 'phpunit';
  const command = project ? commandOf(project, framework) : null;
  const claims: Claim[] = [];
  for (const file of files.filter((path) => isTest(below(folder, path)))) {
    if ((await survey.read(file, source))?.length !== 0) continue;
    const isFeature = below(folder, file).startsWith('tests/Feature/');
    const kind = isFeature ? 'integration' : kindOfPath(folder, file);
    claims.push({ file, project, framework, kind, command, shownBy });
  }
  return claims;
}

export async function findTests(survey: Survey): Promise<Claim[]> {
  const projectOf = (file: string): string => survey.projectsAbove(file, 'composer')[0]?.path ?? '';
  const claims: Claim[][] = [];
  for (const files of groupedBy(survey.withExtension('php'), projectOf).values())
    claims.push(await claimsIn(survey, files));
  return claims.flat();
}
