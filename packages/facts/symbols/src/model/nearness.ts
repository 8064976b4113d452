/** A file is nearer to itself than to its neighbours. */
export function sharedFolders(a: string, b: string): number {
  let folders = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at += 1) if (a[at] === '/') folders += 1;
  return a === b ? folders + 1 : folders;
}
