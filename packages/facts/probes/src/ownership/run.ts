import {
  leadingRows,
  type Findings,
  type ProbeContext,
  type ProbeFiles,
  type RepoSnapshot,
} from '@codegenie/probe-contract';
import { sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import { codeowners } from './codeowners';
import type { Dialect, Facts, Rule, Summary } from './facts';
import { CODEOWNERS_FILES } from './inputs';
import { compileOwnership } from './match';

export { schema, summarySchema } from './facts';

function dialectOf(file: string, files: ProbeFiles): Dialect | undefined {
  if (file.startsWith('.github/')) return 'github';
  return file.startsWith('.gitlab/') ||
    (files.has('.gitlab-ci.yml') && files.list('.github/**').length === 0)
    ? 'gitlab'
    : undefined;
}

function tally(
  paths: readonly string[],
  decide: (path: string) => Rule[],
): Pick<Facts, 'owners' | 'unowned'> {
  const counts = new Map<string, number>();
  let unowned = 0;
  for (const path of paths) {
    const owners = new Set(decide(path).flatMap((rule) => rule.owners));
    for (const owner of owners) counts.set(owner, (counts.get(owner) ?? 0) + 1);
    if (owners.size === 0) unowned += 1;
  }
  return {
    owners: sortedBy(
      Array.from(counts, ([name, files]) => ({ name, files })),
      ({ name }) => [name],
    ),
    unowned,
  };
}

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const paths = files.list();
  const file = CODEOWNERS_FILES.find((path) => files.has(path));
  const nothing = { dialect: null, rules: [], owners: [], unowned: paths.length };
  if (file === undefined) return nothing;
  const parsed = await files.parse(file, codeowners(dialectOf(file, files)));
  if (!parsed.ok) return { ...nothing, warnings: [parsed.problem] };
  const { dialect, problems } = parsed.value;
  const rules = parsed.value.rules.map(({ line, ...rule }) => ({ ...rule, file, line }));
  return {
    dialect,
    rules,
    ...tally(paths, compileOwnership(rules, dialect)),
    warnings: problems.map((problem) => ({ ...problem, file })),
  };
}

export function summarize({ rules, owners, unowned }: Facts): Summary {
  return {
    ...leadingRows(
      'rules',
      rules.map(({ pattern, owners: names, section, file, line }) => ({
        pattern,
        owners: names,
        ...withoutBlanks({ section }),
        file,
        line,
      })),
      10,
    ),
    ...leadingRows(
      'owners',
      sortedBy(owners, ({ files }) => [-files]),
    ),
    unowned,
  };
}
