// `ng test` starts whichever runner a project has installed, with settings that Angular makes for it.
import type { Survey, TestedProject } from '../../testing/survey';
import type { Framework } from './frameworks';
import { callsOf, type Call } from './scripts';

const RUNNERS = ['karma', 'jest', 'vitest'];

/** The scripts that start this framework through Angular. Files cannot be added to them. */
export function angularCallsOf(
  survey: Survey,
  project: TestedProject,
  framework: Framework,
): Call[] {
  const runner = RUNNERS.find((id) => survey.declares(project, id)) ?? 'karma';
  if (framework.id !== runner) return [];
  return callsOf(project, { ...framework, call: /^ng test(?: |$)/ }).map((call) => ({
    ...call,
    words: undefined,
    paths: [],
  }));
}
