import { openAccounts, withAccount } from '@codegenie/accounts';
import { openPrograms } from '@codegenie/exec-allowlist';
import { makeFolder, writeFiles } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { openRunner, resolveProfile } from '../src';

/** Prints what it was started with. */
export const ECHO = `#!${process.execPath}
console.log(JSON.stringify({ args: process.argv.slice(2), env: process.env, stdin: require('fs').readFileSync(0, 'utf8') }));`;

export const NO_PROJECT = { folder: undefined, root: undefined, remote: undefined };

/** A home whose `bin` has these programs, and is all of PATH. */
export function benchWith(programs: Record<string, string>, moreEnv = {}) {
  const home = makeFolder({ 'work/file': '', 'code/api/secret': '' });
  for (const [name, text] of Object.entries(programs)) {
    writeFiles(home, { [`bin/${name}`]: text });
    chmodSync(join(home, 'bin', name), 0o755);
  }
  const env = {
    HOME: home,
    PATH: `${home}/bin:${home}/code/api:${home}`,
    GH_TOKEN: 'mine',
    SSH_AUTH_SOCK: '/agent',
    UNLISTED: '1',
    ...moreEnv,
  };
  const accounts = openAccounts(env);
  const warnings: string[] = [];
  return {
    home,
    accounts,
    warnings,
    workspace: join(home, 'work'),
    async addAccount(tool, slug) {
      const folder = accounts.registry.homeFor({ tool, slug });
      writeFiles(folder, { 'auth.json': '', 'config.toml': '', 'history.jsonl': '' });
      await accounts.registry.update((all) =>
        withAccount(all, { tool, slug, alias: slug, home: folder, shares_state: false }),
      );
      return folder;
    },
    open: (name: string, settings = {}, flags = {}, more = {}) =>
      openRunner(
        resolveProfile({ name, agents: { [name]: settings }, defaultSandbox: 'none', flags }),
        {
          env,
          home,
          accounts,
          hidden: [join(home, 'code')],
          readable: [],
          mayDoWithout: false,
          programsWith: (program, hint) =>
            openPrograms({ bwrap: 'install bubblewrap', [program]: hint }, env),
          warn: (message) => warnings.push(message),
          ...more,
        },
      ),
  };
}
