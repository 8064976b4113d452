// How pytest has to be started, so that a project's tests can import its code.
import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';
import { foldersAbove, joined } from '../testing/paths';
import type { Survey, TestedProject } from '../testing/survey';
import type { PytestSettings } from './pytest-settings';

const topLevelImports = textReader('python-top-level-imports', (text) =>
  ok([...new Set(Array.from(text.matchAll(/^(?:from|import) (\w+)/gm), ([, name = '']) => name))]),
);

/** With what runs it in the project's environment. */
export function through(project: TestedProject | undefined, command: string): string {
  const manager = project?.package_manager ?? 'pip';
  return manager === 'pip' ? command : `${manager} run ${command}`;
}

/** The nearest folder that is no package. pytest puts it on the search path for a test or a `conftest.py`. */
export function importRootOf(survey: Survey, file: string, top: string): string | undefined {
  return foldersAbove(file).find((one) => one === top || !survey.has(joined(one, '__init__.py')));
}

/** Whether it imports from the project's folder, which nothing puts on the search path. */
export async function needsOwnFolder(
  survey: Survey,
  file: string,
  project: TestedProject | undefined,
  settings: PytestSettings | undefined,
): Promise<boolean> {
  const folder = project?.path ?? '.';
  const { build = null, install = null } = project?.commands ?? {};
  const isInstalled = build !== null || install?.includes(' -e ') === true;
  if (isInstalled || settings?.importRoots.length) return false;
  const root = importRootOf(survey, file, folder) ?? folder;
  if (root === folder || survey.has(joined(folder, 'conftest.py'))) return false;
  const holds = (place: string, name: string): boolean =>
    [`${name}.py`, `${name}/__init__.py`, `${name}/main.py`].some((path) =>
      survey.has(joined(place, path)),
    );
  const names = (await survey.read(file, topLevelImports)) ?? [];
  return names.some((name) => holds(folder, name) && !holds(root, name));
}

/** As a module, it starts with the current folder on the search path. */
export function pytestCommand(project: TestedProject | undefined, asModule: boolean): string {
  const own = project?.commands.test ?? '';
  if (/^hatch test$|^(?:hatch|pixi) run .*\bpytest$/.test(own)) return own;
  return through(project, asModule ? 'python -m pytest' : 'pytest');
}
