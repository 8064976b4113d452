// A small company's repositories, with something for each command to do and something to leave alone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BOT = 'renovate[bot]';

const POLICY = `bots: [renovate]
repos:
  acme/docs:
    merge_policy: ci-only
`;

const CAMPAIGN = `find: { runtime: 'node@<22' }
script: node {here}/node-22.mjs
verify: node --check index.js
branch: campaign/node-22
title: Move to Node 22
body: Older versions are out of support.
`;

const CAMPAIGN_SCRIPT = `import { readFileSync, writeFileSync } from 'node:fs';
writeFileSync('Dockerfile', readFileSync('Dockerfile', 'utf8').replace(/node:[0-9]+/, 'node:22'));
`;

function nodeService(name, node, dependencies) {
  const locked = Object.entries(dependencies).map(([one, version]) => [
    `node_modules/${one}`,
    { version },
  ]);
  const lock = {
    name,
    lockfileVersion: 3,
    packages: { '': { name, dependencies }, ...Object.fromEntries(locked) },
  };
  return {
    'package.json': `${JSON.stringify({ name, dependencies }, null, 2)}\n`,
    'package-lock.json': `${JSON.stringify(lock, null, 2)}\n`,
    Dockerfile: `FROM node:${node}-alpine\nCMD ["node", "index.js"]\n`,
    'index.js': `console.log('${name}');\n`,
  };
}

function addApi(github) {
  const api = github.addRepository('acme/api', {
    files: nodeService('api', 18, { express: '4.18.2', lodash: '4.17.15' }),
    isStrict: true,
  });
  const [merged] = api.addPulls([
    { title: 'Fix login redirect', branch: 'fix-login', age: 25 },
    { title: 'Paginate orders', branch: 'paginate', age: 3 },
  ]);
  api.merge(merged, { age: 21 });
  api.addPulls([
    { title: 'Add a health check', branch: 'health', reviewDecision: 'APPROVED', age: 2 },
    { title: 'Retry webhooks', branch: 'retry', checks: 'FAILURE', age: 1 },
    {
      title: 'Update express',
      branch: 'renovate/express',
      author: BOT,
      reviewDecision: 'REVIEW_REQUIRED',
    },
  ]);
}

function addWeb(github) {
  const web = github.addRepository('acme/web', {
    files: nodeService('web', 22, { lodash: '4.17.21', react: '18.3.1' }),
  });
  const [abandoned] = web.addPulls([
    { title: 'Try a new bundler', branch: 'bundler', age: 60 },
    { title: 'Dark mode', branch: 'dark-mode', isDraft: true, age: 120 },
    {
      title: 'Shorten checkout',
      branch: 'checkout',
      reviewDecision: 'APPROVED',
      threads: [{ by: ['teammate'] }],
      age: 4,
    },
    {
      title: 'Translate the cart',
      branch: 'cart',
      author: 'teammate',
      reviewDecision: 'REVIEW_REQUIRED',
      age: 2,
    },
  ]);
  web.close(abandoned, { age: 30 });
}

/** Fills the simulator, and gives `home` clones, a policy and a campaign. `git(folder, ...args)` reaches the simulator. */
export function makeSampleFleet(github, home, git) {
  addApi(github);
  addWeb(github);
  github.addRepository('acme/mailer', { files: nodeService('mailer', 20, { express: '4.18.2' }) });
  github.addRepository('acme/billing', {
    files: {
      'requirements.txt':
        'asgiref==3.8.1\n    # via django\ndjango==4.2.11\n    # via -r requirements.in\nsqlparse==0.5.0\n    # via django\n',
      Dockerfile: 'FROM python:3.9-slim\n',
      'app.py': 'import django\n',
    },
  });
  github
    .addRepository('acme/docs', {
      files: { 'package.json': '{\n  "dependencies": {\n    "lodash": "^4.17.0"\n  }\n}\n' },
    })
    .addPull({ title: 'Explain refunds', branch: 'refunds', age: 9 });

  const code = join(home, 'code');
  const config = join(home, '.config/codegenie');
  for (const folder of [code, config]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(config, 'fleet.yaml'), POLICY);
  writeFileSync(join(home, 'node-22.yaml'), CAMPAIGN);
  writeFileSync(join(home, 'node-22.mjs'), CAMPAIGN_SCRIPT);
  writeFileSync(join(home, '.gitconfig'), '[user]\n\tname = me\n\temail = me@example.test\n');
  for (const { slug } of github.repositories)
    git(code, 'clone', '-q', `https://${github.host}/${slug}.git`);
  git(join(code, 'api'), 'worktree', 'add', '-q', '../api-login', 'fix-login');
  git(join(code, 'api'), 'worktree', 'add', '-q', '../api-retry', 'retry');
}
