// Whether a new head still has all of a pull request's work. Each commit that it no longer reaches
// needs a copy that makes the same change, or the base must have that change already.
import { isDeepStrictEqual } from 'node:util';
import { describeCommit, listCommits, type Commit } from './commits';
import type { Heads, Replayer } from './replay';

/** After a conflict, git tidies a message's spaces and takes its `#` lines for comments. */
function wordsOf({ message }: Commit): string {
  return message.replace(/^#.*/gm, '').replace(/\s+/g, ' ').trim();
}

/** A rebase keeps the author, the author's date and the message, to which it may add a sign-off. */
function isCopyOf(original: Commit, copy: Commit): boolean {
  return (
    copy.parents.length === 1 &&
    isDeepStrictEqual(copy.author, original.author) &&
    wordsOf(copy).startsWith(wordsOf(original))
  );
}

/** The changed lines of one file, each with its `+` or `-`. */
async function changedLines(
  replayer: Replayer,
  from: string,
  to: string,
  file: string,
): Promise<string[]> {
  const patch = await replayer.git('diff-tree', '-p', '-U0', from, to, '--', `:(literal)${file}`);
  const lines = patch.split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  // Blank lines and lone brackets can be matched up in many ways.
  return lines.slice(firstHunk).filter((line) => /^[+-].*[\p{L}\p{N}]/u.test(line));
}

/** A conflict may be resolved in any way that keeps something of it, and all that did not conflict. */
async function fileGivenUp(
  replayer: Replayer,
  original: Commit,
  copy: Commit,
  conflicts: readonly string[],
): Promise<string | undefined> {
  const [parent = ''] = copy.parents;
  const { tree: uncontested } = await replayer.cherryPick(parent, original.id, '-Xours');
  const changed = await replayer.changedFiles(parent, copy.id);
  const resolved = await replayer.changedFiles(uncontested, copy.id);
  const preferred = await replayer.cherryPick(parent, original.id, '-Xtheirs');
  const contested = await replayer.changedFiles(uncontested, preferred.tree);
  for (const file of conflicts) {
    if (!changed.includes(file)) return file;
    if (contested.includes(file) && !resolved.includes(file)) return file;
    const made = new Set(await changedLines(replayer, parent, copy.id, file));
    const due = await changedLines(replayer, parent, uncontested, file);
    if (due.some((line) => !made.has(line))) return file;
  }
  return undefined;
}

async function faultInCopy(
  replayer: Replayer,
  original: Commit,
  copy: Commit,
): Promise<string | undefined> {
  const { tree, conflicts } = await replayer.cherryPick(copy.parents.join(''), original.id);
  const differing = await replayer.changedFiles(tree, copy.id);
  const altered = differing.find((file) => !conflicts.includes(file));
  if (altered !== undefined) return `it alters ${altered} in ${describeCommit(original)}`;
  if (conflicts.length === 0) return undefined;
  const givenUp = await fileGivenUp(replayer, original, copy, conflicts);
  return givenUp && `it gives up what ${describeCommit(original)} did to ${givenUp}`;
}

/** Whether `onto` has the commit's change without it. An empty commit is only its message, which would be lost. */
async function isRedundant(replayer: Replayer, commit: Commit, onto: string): Promise<boolean> {
  const [parent] = commit.parents;
  if (parent === undefined) return false;
  if ((await replayer.changedFiles(parent, commit.id)).length === 0) return false;
  const { tree, conflicts } = await replayer.cherryPick(onto, commit.id);
  if (conflicts.length === 0) return (await replayer.changedFiles(onto, tree)).length === 0;
  // The base may have taken the same patch, and then built on it.
  return (await replayer.git('cherry', onto, commit.id, parent)).startsWith('-');
}

async function faultInFlattening(replayer: Replayer, merge: Commit): Promise<string | undefined> {
  const [first = '', ...others] = merge.parents;
  const { tree } = await replayer.merge(first, others);
  return tree === merge.tree
    ? undefined
    : `it drops ${describeCommit(merge)}, a merge with changes of its own`;
}

/** What the new head loses of the old one, if anything. `fork` is the newest commit of the base that it has. */
export async function lossIn(
  replayer: Replayer,
  { base, before, after }: Heads,
  fork: string,
): Promise<string | undefined> {
  const list = (...range: string[]): Promise<Commit[]> =>
    listCommits((...args) => replayer.git(...args), ...range);
  const own = await list(before, `^${base}`);
  const now = await list(after, `^${base}`);
  const unclaimed = new Set(now.filter(({ id }) => !own.some((one) => one.id === id)));
  /** Old commit → the commit of the new history that stands in its place. */
  const places = new Map(now.map(({ id }) => [id, id]));
  for (const commit of own.filter(({ id }) => !places.has(id))) {
    const onto = places.get(commit.parents[0] ?? '') ?? fork;
    places.set(commit.id, onto);
    if (commit.parents.length > 1) {
      const fault = await faultInFlattening(replayer, commit);
      if (fault !== undefined) return fault;
      continue;
    }
    const copy = [...unclaimed].find((one) => isCopyOf(commit, one));
    const fault = copy
      ? await faultInCopy(replayer, commit, copy)
      : `it drops the commit ${describeCommit(commit)}`;
    if (copy && fault === undefined) {
      unclaimed.delete(copy);
      places.set(commit.id, copy.id);
    } else if (!(await isRedundant(replayer, commit, onto))) return fault;
  }
  return undefined;
}
