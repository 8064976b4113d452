import { kindOfPath } from '../testing/kind';
import { below } from '../testing/paths';
import type { Claim, Survey } from '../testing/survey';

export function findTests(survey: Survey): Promise<Claim[]> {
  const claims = survey.withExtension('dart').flatMap((file): Claim[] => {
    const [project] = survey.projectsAbove(file, 'pub');
    const folder =
      project && /^(test|integration_test)\/.*_test\.dart$/.exec(below(project.path, file))?.[1];
    if (!project || !folder) return [];
    const isFlutter = survey.declares(project, 'flutter') !== undefined;
    const run = isFlutter ? 'flutter test' : 'dart test';
    return [
      {
        file,
        project,
        framework: isFlutter ? 'flutter_test' : 'dart_test',
        kind: kindOfPath(project.path, file),
        command: folder === 'test' ? run : `${run} ${folder}`,
      },
    ];
  });
  return Promise.resolve(claims);
}
