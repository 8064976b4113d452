// What `fix:` asks for, and the names that follow from it.
import { commandLine } from '@codegenie/agents';
import { THRESHOLDS } from '@codegenie/answers/vulns';
import { CodegenieError, messageOf } from '@codegenie/errors';
import { compileConditions, type Conditions } from '@codegenie/inventory';
import * as z from 'zod';
import { oneOrMany, text } from '../fields';
import { shortHash } from '../marks';

const UPGRADE = /^(.+)@v?(\d[^@\s]*)$/;
const SELECTORS = ['ids', 'packages', 'min_severity', 'upgrade'];
const LONGEST_NAME = 40;
const MOST_NAMED = 3;

export interface FixRequest {
  /** Each of these three narrows it. With none, it is every finding that is not ignored. */
  readonly ids: readonly string[];
  readonly packages: readonly string[];
  readonly minSeverity?: (typeof THRESHOLDS)[number];
  /** In place of those three. */
  readonly upgrade?: { readonly name: string; readonly version: string };
  readonly allowMajor: boolean;
  readonly allowOverrides: boolean;
  readonly verify?: readonly string[];
  readonly perPackage: boolean;
  readonly usesAgent: boolean;
}

export function olderThan({ name, version }: NonNullable<FixRequest['upgrade']>): Conditions {
  return { package: `${name}@<${version.replace(/^v/, '')}` };
}

function upgradeOf(written: string): NonNullable<FixRequest['upgrade']> {
  const at = written.lastIndexOf('@');
  return { name: written.slice(0, at), version: written.slice(at + 1) };
}

/** Text that `find` would accept in these conditions. */
function usableAs(conditionsOf: (written: string) => Conditions, form = text): z.ZodType<string> {
  return form.pipe(
    z.string().superRefine((written, context) => {
      try {
        compileConditions(conditionsOf(written));
      } catch (error) {
        const hint = error instanceof CodegenieError ? `; ${error.hint}` : '';
        context.addIssue({ code: 'custom', message: `is not usable: ${messageOf(error)}${hint}` });
      }
    }),
  );
}

/** A selection that was emptied or commented out must not come to mean every finding. */
function refuseEmptied(fix: unknown, context: z.RefinementCtx): unknown {
  for (const [key, value] of Object.entries(fix ?? {}))
    if (SELECTORS.includes(key) && (value === null || (Array.isArray(value) && value.length === 0)))
      context.addIssue(`has an empty "${key}"; give it a value, or leave it out`);
  return fix;
}

const keys = z
  .strictObject({
    ids: oneOrMany(usableAs((vuln) => ({ vuln }))),
    packages: oneOrMany(text.regex(/^@?[^@\s]+$/, 'must be a name, without a version')),
    min_severity: z.enum(THRESHOLDS).optional(),
    upgrade: usableAs(
      (written) => olderThan(upgradeOf(written)),
      text.regex(UPGRADE, 'must be a package and an exact version, such as lodash@4.17.21'),
    ).optional(),
    allow_major: z.boolean().default(false),
    allow_overrides: z.boolean().default(false),
    verify: commandLine.optional(),
    per_package: z.boolean().default(false),
    agent: z.boolean().default(false),
  })
  .refine(
    (fix) => !fix.upgrade || (fix.ids.length + fix.packages.length === 0 && !fix.min_severity),
    {
      path: ['upgrade'],
      error: 'does not go with advisories, packages or a severity',
    },
  )
  .transform((fix) => ({
    ids: [...new Set(fix.ids)].sort(),
    packages: [...new Set(fix.packages)].sort(),
    minSeverity: fix.min_severity,
    upgrade: fix.upgrade === undefined ? undefined : upgradeOf(fix.upgrade),
    allowMajor: fix.allow_major,
    allowOverrides: fix.allow_overrides,
    verify: fix.verify,
    perPackage: fix.per_package && fix.upgrade === undefined,
    usesAgent: fix.agent,
  }));

export const fixSchema: z.ZodType<FixRequest> = z.preprocess(refuseEmptied, keys);

/** Part of a branch's name. Where it loses anything but case, a hash keeps it apart from the others. */
export function branchPart(name: string): string {
  const lower = name.toLowerCase();
  const plain = lower
    .replace(/[^\w.+-]+|[.-]{2,}|\.(?=lock$)/g, '-')
    .slice(0, LONGEST_NAME)
    .replace(/^[.-]+|[.-]+$/g, '');
  return plain === lower ? plain : `${plain}-${shortHash(lower).slice(0, 6)}`;
}

/** The same request always has the same branch, so a later run finds its pull requests. */
export function defaultBranchOf(fix: FixRequest, base: string | undefined): string {
  const { ids, packages, minSeverity, upgrade } = fix;
  const prefix = base === undefined ? 'codegenie/' : `codegenie/on-${branchPart(base)}/`;
  if (upgrade) return `${prefix}upgrade-${branchPart(`${upgrade.name}-${upgrade.version}`)}`;
  const words = [...ids, ...packages, ...(minSeverity ? [minSeverity] : [])];
  return `${prefix}fix-${branchPart(words.join('+') || 'all')}`;
}

export function firstFew(items: readonly string[], most: number = MOST_NAMED): string {
  const more = items.length > most ? ` and ${items.length - most} more` : '';
  return items.slice(0, most).join(', ') + more;
}

export function defaultTitleOf({ ids, packages, upgrade, perPackage }: FixRequest): string {
  if (upgrade) return `Upgrade ${upgrade.name} to ${upgrade.version}`;
  const where = packages.length > 0 && !perPackage ? ` in ${firstFew(packages)}` : '';
  return `Fix ${firstFew(ids) || 'known vulnerabilities'}${where}`;
}
