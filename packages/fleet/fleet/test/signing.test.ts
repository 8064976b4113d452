import { openPrograms } from '@codegenie/exec-allowlist';
import { git, makeFolder, makeRepository } from '@codegenie/testing';
import { openGit, signingFlags, signingOf } from '../src';

/** The flags that carry a clone's settings over, with `<clone>` for its path. */
async function flagsFor(settings: Record<string, string>) {
  const clone = makeRepository();
  for (const [name, value] of Object.entries(settings)) git(clone, 'config', name, value);
  const env = { PATH: process.env.PATH, HOME: makeFolder(), GIT_CONFIG_NOSYSTEM: '1' };
  const signing = await signingOf(openGit(openPrograms({ git: '' }, env), env), { clone }, clone);
  return signingFlags(signing)
    .filter((flag) => flag !== '-c')
    .map((flag) => flag.replace(clone, '<clone>'));
}

test('a clone that does not sign passes on no key', async () => {
  expect(await flagsFor({ 'user.signingkey': 'ABC' })).toEqual(['commit.gpgsign=false']);
});

test.each([
  ['openpgp', 'user.signingkey', 'ABC', 'ABC'],
  ['ssh', 'user.signingkey', 'keys/id', '<clone>/keys/id'],
  ['ssh', 'user.signingkey', '~/.ssh/id', '~/.ssh/id'],
  ['ssh', 'user.signingkey', 'key::ssh-ed25519 A/B', 'key::ssh-ed25519 A/B'],
  ['openpgp', 'gpg.program', 'gpg2', 'gpg2'],
  ['openpgp', 'gpg.program', 'bin/gpg', '<clone>/bin/gpg'],
  ['ssh', 'gpg.ssh.defaultkeycommand', 'bin/key -L', '"<clone>"/bin/key -L'],
  ['ssh', 'gpg.ssh.defaultkeycommand', 'ssh-add -L', 'ssh-add -L'],
])('with %s, a %s of %s is passed on as %s', async (format, name, value, passed) => {
  const flags = await flagsFor({ 'commit.gpgsign': 'true', 'gpg.format': format, [name]: value });
  expect(flags).toEqual(expect.arrayContaining(['commit.gpgsign=true', `${name}=${passed}`]));
});
