name: codegenie
description: What a pull request changes in the facts, the vulnerabilities that it brings in, and the likeliest tests

inputs:
  comment:
    description: When to comment. "changes" waits until a fact changes or a vulnerability is new. Or "always", or "never"
    default: changes
  fail-on:
    description: Fail for a new vulnerability this severe. One of low, medium, high and critical
    default: ''
  advisories:
    description: The folder of the store of advisories. Cache it, and later runs download only what changed
    default: ''
  update-advisories:
    description: With "false", nothing is downloaded and the store is used as it is
    default: 'true'
  mirror:
    description: A URL to download the advisories from, in place of the public feeds
    default: ''
  token:
    description: For the comment. If it may not write, as for a fork, there is only the job summary
    default: ${{ github.token }}

runs:
  using: node24
  main: tools/action/main.mjs
