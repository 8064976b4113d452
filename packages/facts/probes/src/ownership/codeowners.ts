import { ok } from '@codegenie/errors';
import type { FileReader, ReadProblem } from '@codegenie/probe-contract';
import { sortedOnce, textReader } from '@codegenie/probe-kit';
import type { Dialect, Rule } from './facts';

type Codeowners = { dialect: Dialect; rules: Omit<Rule, 'file'>[]; problems: ReadProblem[] };

const SECTION = /^\^?\[([^\]]+)\](?:\[\d*\])?(?:\s+(.*))?$/;
const OWNER = /^(?:@@?[\w.-]+(?:\/[\w.-]+)*|[^\s@]+@[^\s@]+)$/;

/** A backslash keeps a space in the pattern. GitLab has no comments after a rule, and takes the owners named in one. */
function wordsOf(text: string, dialect: Dialect): string[] {
  const words = text.match(/(?:\\.|\S)+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith('#'));
  return comment < 0
    ? words
    : words.filter(
        (word, index) => index < comment || (comment > 0 && dialect === 'gitlab' && isOwner(word)),
      );
}

function isOwner(word: string): boolean {
  return OWNER.test(word);
}

/** GitHub skips a line that it cannot understand. GitLab only skips the owner. */
function gitHubProblem(pattern: string, owners: readonly string[]): string | undefined {
  if (pattern.startsWith('!')) return 'GitHub has no negated patterns, and skips this line';
  return owners.every(isOwner)
    ? undefined
    : 'an owner is neither @name nor an email address, so GitHub skips this line';
}

function parse(text: string, assumed: Dialect | undefined): Codeowners {
  const lines = text.split('\n').map((content) => content.trim());
  const dialect = assumed ?? (lines.some((content) => SECTION.test(content)) ? 'gitlab' : 'github');
  const found: Codeowners = { dialect, rules: [], problems: [] };
  let section: { name: string; owners: string[] } | undefined;
  lines.forEach((content, index) => {
    const [, name, defaults = ''] = (dialect === 'gitlab' && SECTION.exec(content)) || [];
    if (name !== undefined) section = { name, owners: wordsOf(defaults, dialect).filter(isOwner) };
    const [pattern, ...written] = name === undefined ? wordsOf(content, dialect) : [];
    if (pattern === undefined) return;
    const message = dialect === 'github' ? gitHubProblem(pattern, written) : undefined;
    const owners =
      written.length > 0 || pattern.startsWith('!')
        ? written.filter(isOwner)
        : (section?.owners ?? []);
    if (message === undefined)
      found.rules.push({
        pattern,
        owners: sortedOnce(owners),
        section: section?.name ?? null,
        line: index + 1,
      });
    else found.problems.push({ code: 'INVALID_RULE', message, line: index + 1 });
  });
  return found;
}

/** Without a dialect, a file that has sections is GitLab's. */
export function codeowners(dialect: Dialect | undefined): FileReader<Codeowners> {
  return { ...textReader('codeowners', (text) => ok(parse(text, dialect))), dialect };
}
