# A policy for codegenie-fleet. Copy it to ~/.config/codegenie/fleet.yaml.
# Every key is optional, and the values that are not commented out are the defaults.
format_version: 1
code_root: ~/code
# github_host: github.example.com

defaults:
  retain_runs: 30
  skip_checks: []
  extra_checks: []

# A repository's own values replace the defaults, and its lists add to them.
repos:
#  acme/api:
#    extra_checks: [local.default_branch_in_sync]

# Chosen with --filter <name>.
filters:
#  services:
#    org: acme
#    repo: ['*-service', gateway]
