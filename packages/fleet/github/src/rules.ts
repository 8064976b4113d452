// What rulesets and classic branch protection say of a branch.
import * as z from 'zod';

export type MergeMethod = 'rebase' | 'squash' | 'merge';

// `branchProtectionRule` is for administrators, and `refUpdateRule` is what others are told of it.
// Rulesets show in neither.
export const PROTECTION =
  'branchProtectionRule { id } refUpdateRule { pattern } rules(first: 100) { totalCount nodes { type } }';

export const MERGE_RULES = `refUpdateRule { requiresLinearHistory requiresSignatures }
  rules(first: 100) { nodes { type parameters { ... on PullRequestParameters { allowedMergeMethods } } } }`;

/** Rules about what commits hold or how branches are named. They often cover every branch, and single out none. */
const HYGIENE =
  /_PATTERN$|^(?:MAX_)?FILE_|^(?:CREATION|MAX_REF_UPDATES|REQUIRED_SIGNATURES|REQUIRED_LINEAR_HISTORY|SECRET_SCANNING|COPILOT_CODE_REVIEW|WORKFLOW_UPDATES)$/;

export const protection = z.object({
  branchProtectionRule: z.object({}).nullable(),
  refUpdateRule: z.object({}).nullable(),
  rules: z
    .object({ totalCount: z.number(), nodes: z.array(z.object({ type: z.string() })) })
    .nullable(),
});

/** A kind of rule that we do not know protects. */
export function isProtected(ref: z.infer<typeof protection>): boolean {
  const harmless = ref.rules?.nodes.filter(({ type }) => HYGIENE.test(type)).length ?? 0;
  return (
    (ref.branchProtectionRule ?? ref.refUpdateRule) !== null ||
    harmless < (ref.rules?.totalCount ?? 0)
  );
}

export const mergeRules = z.object({
  refUpdateRule: z
    .object({ requiresLinearHistory: z.boolean(), requiresSignatures: z.boolean() })
    .nullable(),
  rules: z
    .object({
      nodes: z.array(
        z.object({
          type: z.string(),
          parameters: z.object({ allowedMergeMethods: z.array(z.string()).nullish() }).nullable(),
        }),
      ),
    })
    .nullable(),
});

export function allowsMethod(
  { refUpdateRule: classic, rules }: z.infer<typeof mergeRules>,
  method: MergeMethod,
): boolean {
  const all = rules?.nodes ?? [];
  const has = (wanted: string): boolean => all.some(({ type }) => type === wanted);
  if (method === 'merge' && (classic?.requiresLinearHistory || has('REQUIRED_LINEAR_HISTORY')))
    return false;
  // GitHub cannot sign the commits that it rebases.
  if (method === 'rebase' && (classic?.requiresSignatures || has('REQUIRED_SIGNATURES')))
    return false;
  return all.every(
    ({ parameters }) => parameters?.allowedMergeMethods?.includes(method.toUpperCase()) ?? true,
  );
}
