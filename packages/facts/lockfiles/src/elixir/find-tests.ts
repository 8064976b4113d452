import { kindOfPath } from '../testing/kind';
import { below } from '../testing/paths';
import type { Claim, Survey } from '../testing/survey';

export function findTests(survey: Survey): Promise<Claim[]> {
  const claims = survey.withExtension('exs').flatMap((file): Claim[] => {
    const [project] = survey.projectsAbove(file, 'hex');
    if (!project || !/^test\/.*_test\.exs$/.test(below(project.path, file))) return [];
    const kind = kindOfPath(project.path, file);
    return [{ file, project, framework: 'exunit', kind, command: 'mix test' }];
  });
  return Promise.resolve(claims);
}
