import type { ProjectRow } from '../../build-system/facts';
import { kindOfPath, type Kind } from '../kind';
import { below, joined } from '../paths';
import type { Claim, Ecosystem, Survey } from '../survey';

const SPEC = /(?:^|\/)spec\/(?:.*\/)?[^/]*_spec\.rb$/;
const TEST = /(?:^|\/)test\/(?:.*\/)?(?:[^/]*_test|test_(?!helpers?\.)[^/]*)\.rb$/;
const SUPPORT = /^(?:test|spec)\/(?:support|dummy)\//;

function kindOf(folder: string, file: string): Kind {
  const path = below(folder, file);
  if (/^(?:test|spec)\/(?:system|features)\//.test(path)) return 'e2e';
  return path.startsWith('spec/requests/') ? 'integration' : kindOfPath(folder, file);
}

function minitestCommand(survey: Survey, project: ProjectRow, file: string): string | null {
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

export const ruby: Ecosystem = {
  id: 'ruby',
  find: (survey) =>
    Promise.resolve(
      survey
        .withExtension('rb')
        .filter((file) => SPEC.test(file) || TEST.test(file))
        .flatMap((file) => claimOf(survey, file)),
    ),
};
