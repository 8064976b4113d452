/**
 * Makes a function from a path to the outermost of its folders that `matches`. Folders are asked
 * about from the top down, and with sorted paths each only once, though no table of them is kept.
 */
export function outermostFolder(
  matches: (folder: string) => boolean,
): (path: string) => string | undefined {
  /** The latest folders that did not match, outermost first, each with its slash. */
  const passed: string[] = [];
  let matched: string | undefined;
  return (path) => {
    if (matched !== undefined && path[matched.length] === '/' && path.startsWith(matched))
      return matched;
    while (!path.startsWith(passed.at(-1) ?? '')) passed.pop();
    let slash = path.indexOf('/', passed.at(-1)?.length);
    for (; slash >= 0; slash = path.indexOf('/', slash + 1)) {
      const folder = path.slice(0, slash);
      if (matches(folder)) return (matched = folder);
      passed.push(path.slice(0, slash + 1));
    }
    return undefined;
  };
}
