import { like } from '@codegenie/fleet-testing';
import { git, writeFiles } from '@codegenie/testing';
import { execSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rebasePulls } from '../src';
import { COMMIT, failing, RESOLVED } from './failing';

const STAND_IN_GPG = String.raw`#!/bin/sh
cat > /dev/null
printf '\n[GNUPG:] SIG_CREATED \n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\n\nby %s\n-----END PGP SIGNATURE-----\n' "$3"
`;
const hasSshKeygen = spawnSync('ssh-keygen', ['-?']).error === undefined;

function signing(where: 'clone' | 'home' = 'clone') {
  const bench = failing();
  const { api, pull, home, path } = bench;
  const file = where === 'clone' ? join(path, '.git/config') : join(home, '.gitconfig');
  const set = (name: string, value: string) => git(home, 'config', '-f', file, name, value);
  writeFiles(home, { gpg: STAND_IN_GPG });
  chmodSync(join(home, 'gpg'), 0o755);
  set('commit.gpgsign', 'true');
  set('gpg.program', join(home, 'gpg'));
  set('user.signingkey', 'my-key');
  api.isStrict = true;
  api.push('main', { 'base.txt': 'x' });
  return {
    ...bench,
    set,
    rebase: () => bench.run(rebasePulls, { apply: true }),
    isSigned: (suffix = '') =>
      api.bare.git(['cat-file', 'commit', pull.branch + suffix]).includes('by my-key'),
  };
}

describe.each(['clone', 'home'] as const)('with signing set in the %s', (where) => {
  test('rebase-pr signs', async () => {
    const { rebase, isSigned } = signing(where);
    expect([(await rebase()).lines, isSigned()]).toEqual([[like('rebase done')], true]);
  });

  test("dispatch signs the agent's commits, and leaves the others as they are", async () => {
    const { api, pull, before, script, go, isSigned } = signing(where);
    script(`git merge -q -m Merge origin/base; ${COMMIT}; ${RESOLVED}`);
    expect([(await go()).lines, isSigned(), isSigned('~')]).toEqual([[like('done')], true, true]);
    expect(api.bare.git(['log', '-1', '--format=%P', `${pull.branch}~`])).toBe(
      `${before} ${api.tip('main')}`,
    );
  });
});

test('a signed copy keeps its author, date and message', async () => {
  const { api, pull, before, script, go, isSigned } = signing();
  const show = (commit: string) => api.bare.git(['log', '-1', '--format=%an %ae %ai %B.', commit]);
  script(`git rebase -q origin/base; ${RESOLVED}`);
  expect([(await go()).lines, isSigned()]).toEqual([[like('done')], true]);
  expect(show(pull.branch).replace(/\s+/g, ' ')).toBe(show(before).replace(/\s+/g, ' '));
});

test('a clone that turns signing off is obeyed', async () => {
  const { path, rebase, isSigned } = signing('home');
  git(path, 'config', 'commit.gpgsign', 'false');
  expect([(await rebase()).lines, isSigned()]).toEqual([[like('rebase done')], false]);
});

test('nothing is pushed unsigned when signing fails', async () => {
  const { api, pull, before, set, script, go, rebase, kept } = signing();
  set('gpg.program', 'false');
  script(`${COMMIT}; ${RESOLVED}`);
  expect([(await rebase()).lines, (await go()).lines, api.tip(pull.branch)]).toEqual([
    [like(/rebase failed.*sign/)],
    [like('could not be signed')],
    before,
  ]);
  expect(kept()).toHaveLength(1);
});

test.each(['rebase', 'go'] as const)('a conflict that %s left is finished signed', async (how) => {
  const bench = signing();
  bench.api.push('main', { 'src/price.js': '3\n' });
  bench.script('git rebase origin/base');
  await bench[how]();
  const [cwd] = bench.kept();
  const commands = readFileSync(join(cwd, 'CONFLICT.md'), 'utf8').match(/^ {4}git .*/gm)!;
  execSync(['echo 5 > src/price.js', 'git add -A', ...commands].join('&&'), {
    cwd,
    stdio: 'pipe',
    env: { ...bench.options.env, GIT_EDITOR: 'true', ...bench.world.gitEnv },
  });
  expect(bench.isSigned()).toBe(true);
});

(hasSshKeygen ? test : test.skip)('git verifies what a real SSH key signed', async () => {
  const { api, pull, home, path, set, script, go, rebase } = signing();
  execSync("ssh-keygen -q -t ed25519 -N '' -f .git/key", { cwd: path });
  writeFiles(home, { signers: `me@example.test ${readFileSync(`${path}/.git/key.pub`, 'utf8')}` });
  set('gpg.format', 'ssh');
  set('user.signingkey', '.git/key');
  const trust = ['-c', `gpg.ssh.allowedSignersFile=${home}/signers`];
  script(`${COMMIT}; ${RESOLVED}`);
  await rebase();
  await go();
  expect(api.bare.git([...trust, 'log', '--format=%G? %s', `main..${pull.branch}`])).toBe(
    'G mend\nG Change 1',
  );
});
