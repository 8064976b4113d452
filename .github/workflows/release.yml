name: Release

on:
  push:
    tags: ['v[0-9]*']

permissions:
  contents: read

concurrency: release

# No job restores a cache, so nothing that another run wrote can reach a tarball.
jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm test
      - name: Install the programs that the system tests need
        run: |
          bash .ci/install-programs
          echo "$PWD/.ci/programs/bin" >> "$GITHUB_PATH"
      - name: Let unshare and bubblewrap make user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run test:system
      - run: npm run fence

  publish:
    needs: verify
    environment: npm
    permissions:
      contents: read
      id-token: write
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - run: npm run build
      # npm trades this job's identity for a token of its own, and adds the provenance.
      - name: Publish as a trusted publisher
        run: node tools/release/publish.mjs
