import type { AdvisoryStore } from '@codegenie/advisories';
import { CodegenieError, messageOf } from '@codegenie/errors';
import * as z from 'zod';
import { KINDS, SCOPES, type Kind } from '../rows';
import { parseTerm, type Term } from './term';

const texts = z.union([z.string(), z.array(z.string())]).optional();

const shape = z.strictObject({
  package: texts,
  runtime: texts,
  image: texts,
  action: texts,
  framework: texts,
  language: texts,
  owner: texts,
  path: texts,
  vuln: texts,
  /** This and `scope` narrow the `package` and `vuln` conditions. */
  direct: z.boolean().optional(),
  scope: texts,
  /** Only actions and images that are not pinned to a commit or a digest. */
  unpinned: z.boolean().optional(),
  /** Only the runtimes and images that CI names, or if false, only the others. */
  ci: z.boolean().optional(),
  /** Leave out what is only possible. */
  definite: z.boolean().optional(),
  /** Look in examples, fixtures and vendored code too. */
  all: z.boolean().optional(),
  /** Select where the others do not all hold. */
  not: z.boolean().optional(),
});

export type Conditions = z.infer<typeof shape>;

/** Conditions, checked and ready to judge many repositories. */
export interface Query {
  readonly terms: readonly Term[];
  /** Undefined means direct or not. */
  readonly direct?: boolean;
  /** None means any. */
  readonly scopes: readonly string[];
  /** Undefined means pinned or not. */
  readonly unpinned?: boolean;
  /** Undefined means in CI or not. */
  readonly ci?: boolean;
  readonly definite?: boolean;
  readonly all: boolean;
  readonly not: boolean;
  /** A `vuln` condition needs them. `withAdvisories` sets this. */
  readonly advisories?: AdvisoryStore;
}

function listOf(value: string | readonly string[] | undefined): readonly string[] {
  return typeof value === 'string' ? [value] : (value ?? []);
}

function termsOf(conditions: Conditions, kind: Kind): Term[] {
  return listOf(conditions[kind]).map((text) => parseTerm(kind, text));
}

/** Throws `BAD_USAGE` for conditions that cannot be what was meant. */
export function compileConditions(conditions: Conditions): Query {
  const { direct, unpinned, ci, definite, all = false, not = false } = conditions;
  const terms = KINDS.flatMap((kind) => termsOf(conditions, kind));
  const scopes = listOf(conditions.scope);
  const has = (...kinds: Kind[]): boolean => terms.some(({ kind }) => kinds.includes(kind));
  if (unpinned !== undefined && !has('action', 'image'))
    throw new CodegenieError(
      'BAD_USAGE',
      'unpinned only narrows actions and images',
      "add an action or image condition; '*' stands for all of them",
    );
  if (terms.length === 0)
    throw new CodegenieError(
      'BAD_USAGE',
      'there is nothing to look for',
      `give at least one of ${KINDS.join(', ')}`,
    );
  const stray = scopes.find((scope) => !SCOPES.some((one) => one === scope));
  if (stray !== undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      `there is no scope "${stray}"`,
      `use ${SCOPES.join(', ')}`,
    );
  if ((direct !== undefined || scopes.length > 0) && !has('package', 'vuln'))
    throw new CodegenieError(
      'BAD_USAGE',
      'direct and scope only narrow packages',
      'add a package or vuln condition, or leave them out',
    );
  if (ci !== undefined && !has('runtime', 'image'))
    throw new CodegenieError(
      'BAD_USAGE',
      'ci only narrows runtimes and images',
      'add a runtime or image condition, or leave it out',
    );
  return { terms, direct, scopes, unpinned, ci, definite, all, not };
}

/** Conditions as they are written in a YAML file. What it accepts, `compileConditions` does too. */
export const conditionsSchema: z.ZodType<Conditions> = shape.superRefine((conditions, context) => {
  try {
    compileConditions(conditions);
  } catch (error) {
    const hint = error instanceof CodegenieError ? `; ${error.hint}` : '';
    context.addIssue({ code: 'custom', message: `${messageOf(error)}${hint}` });
  }
});
