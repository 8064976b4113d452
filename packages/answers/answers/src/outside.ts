// A question asked from a sub-folder sees nothing above it. This looks at the names in the folders
// above, up to the top of the git work tree, and reads none of their files.
import type { Gap } from '@codegenie/answer-kit';
import { LOCK_FILES, MANIFEST_FILES } from '@codegenie/lockfiles/files';
import { compileGlobs } from '@codegenie/path-patterns';
import type { Topic } from '@codegenie/probes/facts';
import { foldersUpToTop, kindOf, listFolder } from '@codegenie/safe-fs';
import { join, relative } from 'node:path';

const AT_THE_TOP: readonly (readonly [Topic, readonly string[]])[] = [
  ['ci', ['.github/workflows', '.gitlab-ci.yml', '.circleci', '.buildkite', 'Jenkinsfile']],
  ['owners', ['CODEOWNERS', '.github/CODEOWNERS', '.gitlab/CODEOWNERS', 'docs/CODEOWNERS']],
];

function namesIn(folder: string): string[] {
  return (listFolder(folder) ?? []).map(({ name }) => name);
}

/** Where the scanned folder is in its work tree. */
export function folderInWorkTree(root: string): string {
  return relative(foldersUpToTop(root).at(-1) ?? root, root) || '.';
}

function gapAt(root: string, folder: string, name: string, hides: readonly Topic[]): Gap {
  const path = relative(root, folder);
  return {
    kind: 'sub_folder',
    message: 'what is above this folder',
    remedy: `ask again with -C ${path} from here`,
    hides,
    role: 'main',
    file: `${path}/${name}`,
  };
}

export function gapsAbove(root: string): Gap[] {
  const folders = foldersUpToTop(root);
  const top = folders.at(-1);
  if (top === undefined) return [];
  const isManifest = compileGlobs(MANIFEST_FILES);
  const isLock = compileGlobs(LOCK_FILES);
  // A folder with a lock of its own gets its packages from nowhere else.
  const hides: Topic[] = namesIn(root).some((name) => isLock(name))
    ? ['imports']
    : ['packages', 'projects', 'runtimes', 'imports', 'tests'];
  // The outermost is the root of the workspace, if there is one.
  const project = folders.toReversed().flatMap((folder) => {
    const manifests = namesIn(folder).filter((name) => isManifest(name));
    const name = manifests.find((one) => !one.startsWith('.'));
    return name === undefined ? [] : [gapAt(root, folder, name, hides)];
  });
  const shared = AT_THE_TOP.flatMap(([topic, names]) => {
    const name = names.find((one) => kindOf(join(top, one)) !== 'missing');
    return name === undefined ? [] : [gapAt(root, top, name, [topic])];
  });
  return [...project.slice(0, 1), ...shared];
}
