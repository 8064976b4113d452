# A policy for codegenie-fleet. Copy it to ~/.config/codegenie/fleet.yaml.
# Every key is optional, and the values that are not commented out are the defaults.
format_version: 1
code_root: ~/code
# github_host: github.example.com
# worktree_root: ~/.cache/codegenie/worktrees

defaults:
  merge_policy: strict # or ci-only, never
  merge_method: rebase # or squash, merge; an allowed one is used where this one is not
  use_merge_queue: false
  count_colleague_approvals: false
  # Either list, if you set it here, replaces these.
  hold_labels: [do not merge, don't merge, dnm, wip, work in progress, hold, blocked]
  hold_title_words: [do not merge, don't merge, dnm, wip, work in progress, on hold]
  min_business_days: 3
  unresolved_burden: me # or either, other
  bot_threads_block: true
  stale_policy: warn-and-close # or warn-only, never
  stale_age_days: 90
  stale_cooloff_days: 7
  prune_min_age_days: 7
  sacred_branches: [] # besides main, develop, release/* and their like; * stands for any text
  short_lived_branches: [] # names that only look long-lived
  dispatch_may_change: [] # any of ci, codeowners, hooks
  skip_checks: []
  extra_checks: []
  # These three cannot be set for one repository.
  retain_runs: 30
  prune_plan_max_age_minutes: 720
  prune_scan_concurrency: 12

humans:
  # org: acme
  cache_ttl_hours: 168
  exceptions: [] # members of the org that are bots
  always_human: []
bots: []

default_agent: claude
sandbox: none # or fs-only, fs+no-net
sandbox_fallback: refuse # or warn-run, which goes on without it and exits 2
sandbox_read: [] # more folders that the sandbox may read, such as ~/.rustup
agents:
#  claude: { model: sonnet, sandbox: fs-only }
#  mine:
#    command: [my-agent, '{prompt}'] # without {prompt}, it goes to stdin
#    model_args: [--model, '{model}']
#    timeout: 1800
#    env: [MY_AGENT_KEY]

# A repository's own values replace the defaults, and its lists add to them.
repos:
#  acme/api:
#    merge_policy: ci-only
#    agent: codex
#    prepare: npm ci
#    extra_checks: [local.default_branch_in_sync]

# Chosen with --filter <name>.
filters:
#  services:
#    org: acme
#    repo: ['*-service', gateway]
#    base: main
#    mergeable_state: [BEHIND, DIRTY]
#    author: '@bots'
