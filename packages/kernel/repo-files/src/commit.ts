import { CodegenieError, nearest } from '@codegenie/errors';
import type { Git, RunResult } from '@codegenie/exec-allowlist';
import { sizesOfFetched } from './commit-partial';
import { decodeRecords } from './file-names';

export interface TreeEntry {
  readonly path: string;
  readonly kind: 'file' | 'symlink' | 'submodule';
  readonly objectId: string;
  readonly size: number;
  /** A partial clone has not fetched it, so its content and size are unknown. */
  readonly isMissing?: boolean;
}

/** One commit, as seen from the scanned folder. */
export interface Commit {
  readonly id: string;
  readonly entries: readonly TreeEntry[];
  /** The content of each entry, or undefined where git lacks it. Nothing is fetched or filtered. */
  read(entries: readonly TreeEntry[]): Promise<(Buffer | undefined)[]>;
}

const KINDS: Readonly<Record<string, TreeEntry['kind']>> = {
  '120000': 'symlink',
  '160000': 'submodule',
};

function gitFailed(what: string, { stderr }: RunResult): CodegenieError {
  const hint = /dubious ownership/.test(stderr)
    ? 'another user owns it; see safe.directory'
    : 'a partial clone may lack the objects, and codegenie fetches nothing';
  return new CodegenieError('GIT_FAILED', `git could not read ${what}`, hint);
}

async function unknownRef(git: Git, ref: string): Promise<CodegenieError> {
  const listed = await git.query('refs');
  if (listed.exitCode !== 0) return gitFailed('the repository', listed);
  const guess = nearest(
    ref,
    ['HEAD', ...listed.stdout.toString().split('\n')].filter((name) => name !== '' && name !== ref),
  );
  return new CodegenieError(
    'NOT_FOUND',
    `there is no commit "${ref}"`,
    guess === undefined
      ? 'name a branch, a tag or a commit that has been fetched'
      : `did you mean "${guess}"?`,
  );
}

export async function resolveRef(git: Git, ref: string): Promise<string> {
  if (git.workTree === undefined && !git.isBare)
    throw new CodegenieError(
      'GIT_FAILED',
      `there is no git repository here to hold "${ref}"`,
      'run it in a clone',
    );
  const resolved = /^[^-\0][^\0]*$/.test(ref)
    ? await git.query('resolve', { operands: [`${ref}^{commit}`] })
    : undefined;
  const id =
    resolved?.exitCode === 0
      ? /^[\da-f]{40,64}$/.exec(resolved.stdout.toString().trim())?.[0]
      : undefined;
  if (id === undefined) throw await unknownRef(git, ref);
  return id;
}

/** Where `other` and `ref` parted. */
export async function mergeBase(git: Git, ref: string, other: string = 'HEAD'): Promise<string> {
  const found = await git.query('mergeBase', {
    operands: [await resolveRef(git, ref), await resolveRef(git, other)],
  });
  if (found.exitCode === 0) return found.stdout.toString().trim();
  throw new CodegenieError(
    'NOT_FOUND',
    `${other === 'HEAD' ? other : `"${other}"`} and "${ref}" have no common commit`,
    'in a shallow clone, fetch more history first',
  );
}

/** A record is `<mode> <type> <object> <size>\t<path>`. */
function toEntry(record: string): TreeEntry {
  const tab = record.indexOf('\t');
  const [mode = '', , objectId = '', size] = record.slice(0, tab).split(/ +/);
  return {
    path: record.slice(tab + 1),
    kind: KINDS[mode] ?? 'file',
    objectId,
    size: Number(size) || 0,
  };
}

/** Each answer is `<object> <type> <size>\n<content>\n`, or `<object> missing\n`. */
function splitBatch(output: Buffer, count: number): (Buffer | undefined)[] {
  let at = 0;
  return Array.from({ length: count }, () => {
    const start = output.indexOf(10, at) + 1;
    const size =
      start === 0 ? Number.NaN : Number(output.toString('latin1', at, start - 1).split(' ')[2]);
    at = Number.isNaN(size) ? start || output.length : start + size + 1;
    return Number.isNaN(size) || at > output.length
      ? undefined
      : output.subarray(start, start + size);
  });
}

async function entriesOfPartial(git: Git, id: string): Promise<TreeEntry[] | undefined> {
  const tree = await git.query('treeWithoutSizes', { operands: [id] });
  if (tree.exitCode !== 0) return undefined;
  const entries = decodeRecords(tree.stdout).map(toEntry);
  const sizes = await sizesOfFetched(
    git,
    id,
    entries.map(({ objectId }) => objectId),
  );
  return (
    sizes &&
    entries.map((entry) => {
      const size = sizes.get(entry.objectId);
      return { ...entry, size: size ?? 0, isMissing: size === undefined };
    })
  );
}

async function readEntries(
  git: Git,
  entries: readonly TreeEntry[],
): Promise<(Buffer | undefined)[]> {
  const fetched = entries.filter(({ isMissing }) => !isMissing);
  const input = fetched.map(({ objectId }) => `${objectId}\n`).join('');
  const contents = splitBatch((await git.query('objects', { input })).stdout, fetched.length);
  let next = 0;
  return entries.map(({ isMissing }) => (isMissing ? undefined : contents[next++]));
}

/** A commit of which a partial clone lacks files is an error, unless `partialClone` allows it. */
export async function openCommit(
  git: Git,
  ref: string,
  options: { readonly partialClone?: boolean } = {},
): Promise<Commit> {
  const id = await resolveRef(git, ref);
  const tree = await git.query('tree', { operands: [id] });
  let entries = tree.exitCode === 0 ? decodeRecords(tree.stdout).map(toEntry) : undefined;
  if (options.partialClone) entries ??= await entriesOfPartial(git, id);
  if (!entries) throw gitFailed(`the files of "${ref}"`, tree);
  return { id, entries, read: (wanted) => readEntries(git, wanted) };
}
