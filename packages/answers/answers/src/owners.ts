import {
  cite,
  factsOf,
  filesNamed,
  section,
  type Knowledge,
  type Section,
} from '@codegenie/answer-kit';
import { compileOwnership, sortedOnce, type BuiltInFacts } from '@codegenie/probes/facts';

export type Owned = {
  readonly file: string;
  readonly owners: readonly string[];
  /** The rule that decided, or on GitLab one for each section. */
  readonly rules: BuiltInFacts['ownership']['rules'];
};

export type OwnersAnswer = { readonly has_codeowners: boolean; readonly files: readonly Owned[] };

export function ownerFinder(knowledge: Knowledge): (file: string) => Owned {
  const { rules, dialect } = factsOf(knowledge, 'ownership');
  const decide = compileOwnership(rules, dialect ?? 'github');
  return (file) => {
    const deciding = decide(file);
    return { file, owners: sortedOnce(deciding.flatMap((rule) => rule.owners)), rules: deciding };
  };
}

export function owners(knowledge: Knowledge, paths: readonly string[]): OwnersAnswer {
  return {
    has_codeowners: factsOf(knowledge, 'ownership').dialect !== null,
    files: filesNamed(knowledge, paths).map(ownerFinder(knowledge)),
  };
}

export function ownerCells({ owners: names, rules }: Owned): string[] {
  const why = rules.map(
    (rule) => `${rule.section === null ? '' : `[${rule.section}] `}${rule.pattern} (${cite(rule)})`,
  );
  return [names.join(' ') || 'no owner', why.join(', ') || 'no rule matches'];
}

export function describeOwners({ has_codeowners: hasRules, files }: OwnersAnswer): Section[] {
  const note = hasRules
    ? []
    : [['this folder has no CODEOWNERS; if it is inside a larger repository, give -C <its top>']];
  return [
    ...section(
      '',
      files.map((owned) => [owned.file, ...ownerCells(owned)]),
    ),
    ...section('', note),
  ];
}
