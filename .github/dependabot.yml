version: 2
updates:
  - package-ecosystem: npm
    directories:
      [
        /,
        /docs,
        /packages/fleet/fleet-temporal/sdk,
        /tools/release,
        /tools/system/codex,
        /tools/system/package-managers,
      ]
    schedule:
      interval: weekly
    groups:
      # These only work at equal versions.
      nx:
        patterns: [nx, '@nx/*']
      temporal:
        patterns: ['@temporalio/*']
      minor-and-patch:
        update-types: [minor, patch]
        exclude-patterns: [nx, '@nx/*', '@temporalio/*']
    ignore:
      # The types follow the oldest Node that is supported.
      - dependency-name: '@types/node'
        update-types: ['version-update:semver-major']

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
