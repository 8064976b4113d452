import type { NewCommit } from '@codegenie/upkeep-kit/agents';

export interface Commit extends Required<Omit<NewCommit, 'parent'>> {
  readonly id: string;
  readonly parents: readonly string[];
}

const FIELDS = ['%H', '%T', '%P', '%an', '%ae', '%ad', '%B'];

/** The commits of a range, each after its parents. */
export async function listCommits(
  git: (...args: string[]) => Promise<string>,
  ...range: string[]
): Promise<Commit[]> {
  const log = await git(
    'log',
    '-z',
    '--topo-order',
    '--reverse',
    '--no-show-signature',
    '--encoding=UTF-8',
    '--date=raw',
    `--format=${FIELDS.join('%n')}`,
    ...range,
    '--',
  );
  return log
    .split('\0')
    .filter(Boolean)
    .map((record) => {
      const [id = '', tree = '', parents = '', name = '', email = '', date = '', ...message] =
        record.split('\n');
      return {
        id,
        tree,
        parents: parents.split(' ').filter(Boolean),
        author: { name, email, date: `@${date}` },
        message: message.join('\n'),
      };
    });
}

export function describeCommit({ id, message }: Commit): string {
  return `${id.slice(0, 8)} "${message.split('\n', 1).join('').slice(0, 72)}"`;
}
