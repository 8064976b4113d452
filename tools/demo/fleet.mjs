// Runs codegenie-fleet on a simulated GitHub, in a temporary home. It needs no account and no network.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSimulator } from '@codegenie/github-simulator';
import { campaignSteps, fixSteps, STEPS } from './fleet-steps.mjs';
import { addSampleAdvisory, serveSampleRegistry } from './sample-advisory.mjs';
import { makeSampleFleet } from './sample-fleet.mjs';

const LAUNCHERS = {
  codegenie: join(import.meta.dirname, '../../apps/cli/bin/codegenie.js'),
  'codegenie-fleet': join(import.meta.dirname, '../../apps/fleet/bin/codegenie-fleet.js'),
};

const bold = (text) =>
  process.stdout.isTTY && !process.env.NO_COLOR ? `\x1B[1m${text}\x1B[0m` : text;
const shellWord = (word) => (/^[\w@~/.=+-]+$/.test(word) ? word : `'${word}'`);

async function show({ say, app = 'codegenie-fleet', args, exitCode = 0 }, env) {
  console.log(`\n# ${say}\n${bold(`$ ${app} ${args.map(shellWord).join(' ')}`)}`);
  const child = spawn(process.execPath, [LAUNCHERS[app], ...args], {
    env,
    cwd: env.HOME,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const [status] = await once(child, 'close');
  if (status === exitCode) return true;
  console.error(`the demo expected exit code ${exitCode}, and got ${status}`);
  return false;
}

const home = realpathSync(mkdtempSync(join(tmpdir(), 'fleet-demo-')));
const github = createSimulator(home);
const hasGh = spawnSync('sh', ['-c', 'command -v gh']).status === 0;
const hasSandbox =
  spawnSync('bwrap', [
    '--unshare-all',
    '--unshare-user',
    '--ro-bind',
    '/',
    '/',
    '--proc',
    '/proc',
    process.execPath,
    '--version',
  ]).status === 0;
const server = await github.serve({ standIn: !hasGh });
process.on('exit', () => {
  void server.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
});
process.on('SIGINT', () => process.exit(130));

// Nothing else is passed on, so that no token or setting of the user's is in reach.
const env = { ...server.env, HOME: home, TERM: process.env.TERM, NO_COLOR: process.env.NO_COLOR };
await addSampleAdvisory(github, await serveSampleRegistry(home), env);
makeSampleFleet(github, home, (cwd, ...args) => execFileSync('git', args, { cwd, env }));
console.log(
  `${github.repositories.length} sample repositories on a simulated GitHub, reached through ${hasGh ? 'your gh' : 'a stand-in for gh'}. You are "${github.viewer}".`,
);
const sandbox = hasSandbox ? 'fs+no-net' : 'none';
const steps = [...STEPS, ...campaignSteps(sandbox), ...fixSteps(sandbox)];
for (const step of steps) if (!(await show(step, env))) process.exit(1);
const { title, body } = github.repositories.find(({ slug }) => slug === 'acme/shop').pulls.at(-1);
console.log(`\n# The pull request in acme/shop\n${bold(title)}\n`);
console.log(
  body
    .replace(/<!--.*?-->/g, '')
    .replace(' Audit', '\nAudit')
    .trim(),
);
console.log(
  `\nThat took ${github.requests.length} requests and made ${github.changes.length} changes, all of them new pull requests. Only --apply changes anything.\nSee docs/fleet-upkeep.md, docs/fleet-campaigns.md and docs/fleet-fixes.md.`,
);
process.exit(0);
