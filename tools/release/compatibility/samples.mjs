// What a user of a release would have written. Freezing copies it, so it may grow for the next one.
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const manifest = {
  name: 'shop',
  license: 'MIT',
  engines: { node: '>=20' },
  scripts: { build: 'tsc', test: 'jest' },
  dependencies: { debug: '^4.3.4' },
  devDependencies: { jest: '^29.0.0' },
};

export const SAMPLE = {
  'README.md': '# Shop\n\nSells things.\n',
  CODEOWNERS: '* @acme/all\n/src/ @acme/web\n',
  Dockerfile: 'FROM node:20\nUSER node\nEXPOSE 8080\n',
  '.github/workflows/ci.yml':
    'on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n      - run: npm test\n',
  'deploy/main.tf': 'resource "aws_s3_bucket" "files" {}\n',
  'package.json': json(manifest),
  'package-lock.json': json({
    lockfileVersion: 3,
    packages: {
      '': manifest,
      'node_modules/debug': { version: '4.3.4', license: 'MIT', dependencies: { ms: '2.1.2' } },
      'node_modules/jest': { version: '29.7.0', dev: true },
      'node_modules/ms': { version: '2.1.2' },
    },
  }),
  'src/price.ts': "import ms from 'ms';\nexport const price = ms('1s');\n",
  'src/cart.ts': "import 'debug';\nimport { price } from './price';\nexport const total = price;\n",
  'src/cart.test.ts': "import { total } from './cart';\ntest('adds', () => total);\n",
};

export const WRITTEN = {
  '.codegenie/config.yaml':
    "format_version: 1\nexclude: ['dist/']\nroles: { fixture: ['cases/'] }\nmax_concurrent_probes: 2\ncache_ttl_hours: 5\nenable_audit: true\nretain_runs: 7\nfile_mode: '0640'\nplugins: ~/.codegenie/plugins\n",
  '.config/codegenie/fleet.yaml':
    'format_version: 1\ndefaults: { merge_policy: ci-only, sacred_branches: [keep/*] }\nfilters:\n  ours: { repo: [acme/*] }\nagents:\n  own: { command: [own-agent] }\n',
  '.config/codegenie/prompts/review.yaml':
    "id: review\nversion: 2\ndescription: Review a change\ndefault_profile: local\ninputs: [{ name: diff, required: true }]\nmessages:\n  - { role: system, content_file: review.md }\n  - { role: user, content: '{{diff}}' }\noutput: { format: json, schema: review.schema.json, repair_attempts: 1 }\n",
  '.config/codegenie/prompts/review.md': 'You review {{language}} changes.\n',
  '.config/codegenie/prompts/review.schema.json': json({ type: 'object' }),
  '.config/codegenie/profiles/local.yaml':
    'id: local\nendpoint: http://127.0.0.1:9/v1\nmodel: small\n',
  'campaign.yaml':
    "format_version: 1\nfind: { package: 'ms@<2.1.3' }\nscript: bump.sh\nverify: [npm, test]\nenv: [NPM_TOKEN]\nbranch: bump-ms\ntitle: Bump ms\nbody: It is old.\n",
  'bump.sh': '#!/bin/sh\nnpm update ms\n',
};

/** These store the rest. */
export const WRITERS = [
  'codegenie plugins new ours',
  'codegenie plugins lock',
  'codegenie-fleet init ~/code',
  'codegenie-fleet gather',
  'codegenie-fleet report',
  'codegenie-fleet prune-branches --apply',
  'codegenie-agent account add codex/work --alias Work --no-login',
  'codegenie-agent account add claude/home --no-login',
  'codegenie-agent account rule add codex/work --folder ~/code',
  'codegenie-agent account rule add claude/home --remote github.com/acme',
];
