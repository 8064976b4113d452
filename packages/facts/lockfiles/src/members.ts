import { compileGlobs } from '@codegenie/path-patterns';
import { relativeTo, upwardsFrom } from './folders';

/** Gives the outermost root that lists a folder, itself or through a member. `members` are globs of folders. */
export function workspaceFinder(
  roots: readonly { readonly path: string; readonly members: readonly string[] }[],
): (folder: string) => string | undefined {
  const lists = new Map(
    roots
      .filter(({ members }) => members.length > 0)
      .map(({ path, members }) => [
        path,
        compileGlobs(members.map((glob) => glob.replace(/^\.\/|\/$/g, ''))),
      ]),
  );
  return (folder) => {
    let root = folder;
    for (const above of upwardsFrom(folder).slice(1))
      if (lists.get(above)?.(relativeTo(above, root))) root = above;
    return root === folder ? undefined : root;
  };
}
