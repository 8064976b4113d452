import { agentSettings, commandLine, sandboxMode } from '@codegenie/agents';
import { checkYaml } from '@codegenie/config/checked-yaml';
import * as z from 'zod';
import { CHECK_NAMES, checkHint } from './checks/names';
import type { Repository } from './repos/repository';

const text = z.string().min(1);
const days = z.int().min(0);

/** A lone value is a list of one. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));
}

const checkName = z.enum(CHECK_NAMES, {
  error: ({ input }) => `is not a check: ${checkHint(String(input))}`,
});

const rules = z.strictObject({
  merge_policy: z.enum(['strict', 'ci-only', 'never']),
  merge_method: z.enum(['rebase', 'squash', 'merge']),
  min_business_days: days.max(365),
  unresolved_burden: z.enum(['me', 'other', 'either']),
  bot_threads_block: z.boolean(),
  stale_age_days: days,
  stale_cooloff_days: days,
  stale_policy: z.enum(['warn-and-close', 'warn-only', 'never']),
  prune_min_age_days: days,
  skip_checks: listOf(checkName),
  extra_checks: listOf(checkName),
  sacred_branches: listOf(text),
  short_lived_branches: listOf(text),
  agent: text.optional(),
  prepare: commandLine.optional(),
  verify: commandLine.optional(),
  hold_labels: listOf(text),
  hold_title_words: listOf(text),
  use_merge_queue: z.boolean(),
  count_colleague_approvals: z.boolean(),
  dispatch_may_change: listOf(z.enum(['ci', 'codeowners', 'hooks'])),
});

export type Rules = z.infer<typeof rules>;

type ListKey = {
  [Key in keyof Rules]-?: undefined extends Rules[Key]
    ? never
    : Rules[Key] extends string[]
      ? Key
      : never;
}[keyof Rules];

const USUAL_HOLDS = ['do not merge', "don't merge", 'dnm', 'wip', 'work in progress'];

const DEFAULT_RULES: Rules = {
  merge_policy: 'strict',
  merge_method: 'rebase',
  min_business_days: 3,
  unresolved_burden: 'me',
  bot_threads_block: true,
  stale_age_days: 90,
  stale_cooloff_days: 7,
  stale_policy: 'warn-and-close',
  prune_min_age_days: 7,
  skip_checks: [],
  extra_checks: [],
  sacred_branches: [],
  short_lived_branches: [],
  hold_labels: [...USUAL_HOLDS, 'hold', 'blocked'],
  hold_title_words: [...USUAL_HOLDS, 'on hold'],
  use_merge_queue: false,
  count_colleague_approvals: false,
  dispatch_may_change: [],
};

const MERGE_STATES = 'CLEAN BEHIND DIRTY BLOCKED UNSTABLE HAS_HOOKS UNKNOWN DRAFT'.split(' ');

const filter = z
  .strictObject({
    org: listOf(text),
    repo: listOf(text),
    base: listOf(text),
    mergeable_state: listOf(z.string().toUpperCase().pipe(z.enum(MERGE_STATES))),
    author: listOf(text),
  })
  .partial();

export type Filter = z.infer<typeof filter>;

const policy = z.strictObject({
  format_version: z.literal(1).default(1),
  code_root: text.default('~/code'),
  github_host: z
    .string()
    .regex(/^\w[\w.-]*$/, 'must be a host name alone, such as github.example.com')
    .toLowerCase()
    .optional(),
  defaults: rules
    .partial()
    .extend({
      retain_runs: z.int().min(1).default(30),
      prune_plan_max_age_minutes: z.int().min(0).default(720),
      prune_scan_concurrency: z.int().min(1).max(50).default(12),
    })
    .prefault({}),
  worktree_root: text.optional(),
  humans: z
    .strictObject({
      org: text.optional(),
      cache_ttl_hours: z.number().min(0).default(168),
      exceptions: listOf(text).default([]),
      always_human: listOf(text).default([]),
    })
    .prefault({}),
  bots: listOf(text).default([]),
  agents: z.record(text, agentSettings).default({}),
  default_agent: text.default('claude'),
  sandbox: sandboxMode.default('none'),
  sandbox_fallback: z.enum(['refuse', 'warn-run']).default('refuse'),
  sandbox_read: listOf(text).default([]),
  repos: z.record(text, rules.partial()).default({}),
  filters: z.record(text, filter).default({}),
});

/** The content of `fleet.yaml`. */
export type Policy = z.infer<typeof policy>;

export function parsePolicy(content: Uint8Array | string, label: string): Policy {
  return checkYaml(content, label, policy).value;
}

function overlaid(below: Rules, layer: Partial<Rules>): Rules {
  const both = <Key extends ListKey>(key: Key): Rules[Key][number][] => [
    ...below[key],
    ...(layer[key] ?? []),
  ];
  return {
    ...below,
    ...layer,
    skip_checks: both('skip_checks'),
    extra_checks: both('extra_checks'),
    sacred_branches: both('sacred_branches'),
    short_lived_branches: both('short_lived_branches'),
    hold_labels: both('hold_labels'),
    hold_title_words: both('hold_title_words'),
    dispatch_may_change: both('dispatch_may_change'),
  };
}

/** A repository's own settings replace the defaults, except that lists add to them. */
export function rulesFor({ defaults, repos }: Policy, repository?: Repository): Rules {
  return Object.entries(repos)
    .filter(([name]) => name.toLowerCase() === repository?.name.toLowerCase())
    .reduce<Rules>((below, [, layer]) => overlaid(below, layer), { ...DEFAULT_RULES, ...defaults });
}
