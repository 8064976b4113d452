name: codegenie

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: codegenie-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 0
      # Fill in the repository that holds codegenie, and a commit of it.
      - uses: OWNER/codegenie@COMMIT
        with:
          fail-on: high
