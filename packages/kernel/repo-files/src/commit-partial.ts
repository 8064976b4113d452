// A partial clone has a commit's folders, but perhaps not its files. git fails where it would have
// to fetch one, even for its size, so this first asks which are here.
import type { Git } from '@codegenie/exec-allowlist';

/** The size of each of these objects that the clone has. Undefined if git cannot tell. */
export async function sizesOfFetched(
  git: Git,
  commitId: string,
  objectIds: readonly string[],
): Promise<Map<string, number> | undefined> {
  const listed = await git.query('fetchedObjects', { operands: [commitId] });
  if (listed.exitCode !== 0) return undefined;
  const fetched = new Set(listed.stdout.toString().split('\n'));
  const input = objectIds.flatMap((id) => (fetched.has(id) ? [`${id}\n`] : [])).join('');
  const sized = await git.query('sizes', { input });
  if (sized.exitCode !== 0) return undefined;
  const lines = sized.stdout.toString().matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map(Array.from(lines, ([, id = '', size]) => [id, Number(size)]));
}
