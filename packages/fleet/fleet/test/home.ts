import { openPrograms } from '@codegenie/exec-allowlist';
import { makeFolder, type FileTree } from '@codegenie/testing';
import { loadFleet, loadSetup, openGit, type Selection } from '../src';

export function cloneFiles(folder: string, url: string, remote = 'origin'): FileTree {
  return {
    [`${folder}/.git/config`]: `[core]\n\tbare = false\n[remote "${remote}"]\n\turl = ${url}\n`,
  };
}

export function homeWith(list: string | Uint8Array, policy = '', files: FileTree = {}) {
  const home = makeFolder({
    '.config/codegenie/repos.txt': list,
    '.config/codegenie/fleet.yaml': policy,
    ...files,
  });
  const env = { HOME: home, PATH: process.env.PATH };
  return {
    home,
    git: openGit(openPrograms({ git: '' }, env), { ...env, GIT_DIR: '/inside/a/hook' }),
    setup: () => loadSetup({ env }),
    fleet: (selection?: Selection) => loadFleet(loadSetup({ env }), selection),
  };
}
