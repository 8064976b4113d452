// Most Vite configs have nothing to do with Vitest. These are the ones that set it up for a part of a workspace.
import { below, nameOf, parentOf } from '../../testing/paths';
import { signReader, type Survey, type TestedProject } from '../../testing/survey';
import type { Framework } from './frameworks';
import { callsOf } from './scripts';

const viteConfig = signReader('vite-config', { tests: /\btest['"]?: \{/ });

/** As in Nx: a workspace's root only installs Vitest, and each member sets it up in its Vite config. */
export async function borrowsVitest(
  survey: Survey,
  project: TestedProject,
  vitest: Framework,
  files: readonly string[],
): Promise<boolean> {
  const config = files.find((file) => /^vite\.config\./.test(below(project.path, file)));
  const above = survey.projectsAbove(project.file, 'npm').filter((one) => one !== project);
  const installer = above.find((one) => survey.declares(one, vitest.id));
  if (config === undefined || !installer || callsOf(installer, vitest).length > 0) return false;
  return Boolean((await survey.read(config, viteConfig))?.length);
}

/** The same with one `package.json`. A config at the top may list them, and then runs them all. */
export async function nestedViteConfigs(
  survey: Survey,
  project: TestedProject,
  { id }: Framework,
  files: readonly string[],
): Promise<string[]> {
  const configs =
    id === 'vitest' ? files.filter((file) => /^vite(?:st)?\.config\./.test(nameOf(file))) : [];
  if (configs.some((file) => parentOf(file) === project.path)) return [];
  const found: string[] = [];
  for (const file of configs.filter((one) => nameOf(one).startsWith('vite.')))
    if ((await survey.read(file, viteConfig))?.length) found.push(file);
  return found;
}
