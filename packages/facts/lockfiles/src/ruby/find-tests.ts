import { kindOfPath, type Kind } from '../testing/kind';
import { below, joined } from '../testing/paths';
import type { Claim, Survey, TestedProject } from '../testing/survey';

const SPEC = /(?:^|\/)spec\/(?:.*\/)?[^/]*_spec\.rb$/;
const TEST =
  /(?:^|\/)test\/(?:.*\/)?(?:[^/]*_(?:test|spec)|(?:test|spec)_(?!helpers?\.)[^/]*)\.rb$/;
const SUPPORT = /^(?:test|spec)\/(?:support|dummy)\//;

function kindOf(folder: string, file: string): Kind {
  const path = below(folder, file);
  if (/^(?:test|spec)\/(?:system|features)\//.test(path)) return 'e2e';
  return path.startsWith('spec/requests/') ? 'integration' : kindOfPath(folder, file);
}

function minitestCommand(survey: Survey, project: TestedProject, file: string): string | null {
  const has = (name: string): boolean => survey.has(joined(project.path, name));
  if (!has('bin/rails')) return has('Rakefile') ? 'bundle exec rake test' : null;
  const isSystem = below(project.path, file).startsWith('test/system/');
  return isSystem ? 'bin/rails test:system' : 'bin/rails test';
}

function claimOf(survey: Survey, file: string): Claim[] {
  const projects = survey.projectsAbove(file, 'gem');
  const [project] = projects;
  const folder = project?.path ?? '.';
  const path = below(folder, file);
  if (SUPPORT.test(path) || path.startsWith('lib/')) return [];
  const uses = (name: string): boolean => projects.some((one) => survey.declares(one, name));
  const kind = kindOf(folder, file);
  if (SPEC.test(path) && (uses('rspec') || !uses('minitest')))
    return [
      { file, project, kind, framework: 'rspec', command: project ? 'bundle exec rspec' : null },
    ];
  const command = project ? minitestCommand(survey, project, file) : null;
  return [{ file, project, kind, framework: 'minitest', command }];
}

export function findTests(survey: Survey): Promise<Claim[]> {
  return Promise.resolve(
    survey
      .withExtension('rb')
      .filter((file) => SPEC.test(file) || TEST.test(file))
      .flatMap((file) => claimOf(survey, file)),
  );
}
