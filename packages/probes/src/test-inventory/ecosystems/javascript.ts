import { kindOfPath } from '../kind';
import type { Ecosystem } from '../survey';

export const javascript: Ecosystem = {
  id: 'javascript',
  find: (survey) =>
    Promise.resolve(
      survey
        .withExtension('js', 'jsx', 'ts', 'tsx', 'mjs', 'cjs', 'mts', 'cts')
        .filter((file) => /\.(?:test|spec)\.\w+$|(?:^|\/)(?:__tests__\/|test\/[^/]+$)/.test(file))
        .map((file) => {
          const projects = survey.projectsAbove(file, 'npm');
          const [runner] = projects.flatMap((owner) =>
            ['vitest', 'jest', 'mocha'].flatMap((name) =>
              survey.declares(owner, name) ? [{ owner, name }] : [],
            ),
          );
          return {
            file,
            project: projects[0],
            framework: runner?.name ?? null,
            kind: kindOfPath(projects[0]?.path ?? '.', file),
            command: runner?.owner.commands.test ?? null,
            runIn: runner?.owner.path,
          };
        }),
    ),
};
