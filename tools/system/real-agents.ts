import { openAccounts, withAccount } from '@codegenie/accounts';
import { writeFiles } from '@codegenie/testing';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeRealFleet } from './real-gh';

export const manifest = (lodash: string) => `${JSON.stringify({ dependencies: { lodash } })}\n`;
export const BUMP = 'sed -i s/4.17.20/4.17.21/ package.json';

const CAMPAIGN = `find: { package: 'lodash@<4.17.21' }
prompt: Move to lodash 4.17.21.
verify: [grep, -q, 4.17.21, package.json]
branch: bump
title: Bump lodash
body: It has a fix.
`;

const namesIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];

/**
 * A gathered fleet in which each key of `scripts` is a repository with an old lodash. Its `codex` runs
 * that repository's shell script in the real sandbox, and is routed to the account `work`.
 */
export async function makeAgentFleet(scripts: Record<string, string>, upToDate: string[] = []) {
  const box = await makeRealFleet();
  const { home, state, world } = box;
  const add = (name: string, lodash: string) =>
    world.addRepository(`acme/${name}`, { files: { 'package.json': manifest(lodash) } });
  const old = Object.fromEntries(Object.keys(scripts).map((name) => [name, add(name, '4.17.20')]));
  for (const name of upToDate) add(name, '4.17.21');
  box.list(...world.repositories.map(({ slug }) => slug));
  box.policy('default_agent: codex\nsandbox: fs+no-net\n');

  const { registry } = openAccounts(box.env);
  async function addAccount(slug: string) {
    const folder = registry.homeFor({ tool: 'codex', slug });
    writeFiles(folder, {
      'auth.json': `login of ${slug}\n`,
      'config.toml': `# settings of ${slug}\n`,
      'history.jsonl': `history of ${slug}\n`,
    });
    await registry.update((all) =>
      withAccount(all, { tool: 'codex', slug, alias: slug, home: folder, shares_state: false }),
    );
    return folder;
  }
  const accounts = { work: await addAccount('work'), other: await addAccount('other') };

  function script(cases: Record<string, string>) {
    const arms = Object.entries(cases).map(([name, text]) => `acme/${name})\n${text}\n;;`);
    writeFiles(home, {
      'bin/codex': `#!/bin/sh\ncase $CODEGENIE_REPOSITORY in\n${arms.join('\n')}\nesac\n`,
    });
    chmodSync(join(home, 'bin/codex'), 0o755);
  }
  script(scripts);
  writeFiles(home, { 'bump.yaml': CAMPAIGN });
  expect(await box.fleet('gather')).toMatchObject({ status: 0 });

  return {
    ...box,
    old,
    accounts,
    script,
    workspaces: () => namesIn(join(state, 'worktrees')),
    /** All that the agents of one repository have printed. */
    logOf: (name: string) =>
      namesIn(join(state, 'runs'))
        .filter((path) => path.includes(name) && path.endsWith('-agent.log'))
        .map((path) => box.read(join('runs', path)))
        .join(''),
    /** The command lines of live processes that have this fleet's home. */
    processes: () =>
      readdirSync('/proc').flatMap((pid) => {
        try {
          const variables = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
          return variables.includes(`HOME=${home}`)
            ? [readFileSync(`/proc/${pid}/cmdline`, 'utf8')]
            : [];
        } catch {
          return [];
        }
      }),
  };
}
