import { readTree, writeFiles } from '@codegenie/testing';
import {
  appendFileSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { parseName, removeAccount, setSharing } from '../src';
import { makeRig, WORK } from './rig';

/** `codex/a` shares `first`, and `codex/b` has `second` to itself. */
async function twoHomes(first: Record<string, string>, second: Record<string, string>) {
  const rig = makeRig();
  await rig.add('codex/a');
  await rig.add('codex/b');
  const [a, b] = ['codex/a', 'codex/b'].map((name) => rig.account(name).home);
  const share = (name: string, isOn = true) => setSharing(rig.book, parseName(name), isOn);
  writeFiles(a, first);
  writeFiles(b, second);
  await share('codex/a');
  return { ...rig, a, b, share, shared: join(rig.book.registry.folder, 'shared/codex') };
}

const read = (home: string, name: string) => readFileSync(join(home, name), 'utf8');

test('only the allowlist is linked', async () => {
  const own = {
    'auth.json': 'a',
    '.credentials.json': 'a',
    'state_5.sqlite': 'a',
    'state_5.sqlite-wal': 'a',
    'new.json': 'a',
  };
  const { a, shared, account } = await twoHomes({ ...own, 'config.toml': 'x' }, {});
  const links = readdirSync(a).filter((name) => lstatSync(join(a, name)).isSymbolicLink());
  expect(links).toEqual([
    'AGENTS.md',
    'archived_sessions',
    'config.toml',
    'history.jsonl',
    'session_index.jsonl',
    'sessions',
    'skills',
  ]);
  expect([readdirSync(shared), account('codex/a').shares_state]).toEqual([links, true]);
  expect(readTree(a)).toMatchObject(own);
});

test('history is merged without losing a line, and merging again adds none', async () => {
  const { a, b, share, shared } = await twoHomes(
    {
      'history.jsonl': 'both\ntorn',
      'sessions/1/a.jsonl': 'a\n',
      'sessions/1/grew.jsonl': '1\n',
      'sessions/1/old.jsonl': '1\n2\n',
      'skills/.system/v': '1',
    },
    {
      'history.jsonl': 'both\nboth\nbé',
      'sessions/2/b.jsonl': 'b\n',
      'sessions/1/grew.jsonl': '1\n2\n',
      'sessions/1/old.jsonl': '1\n',
      'skills/.system/v': '2',
      'AGENTS.md': 'rules',
    },
  );
  for (const isOn of [true, true, false, true]) await share('codex/b', isOn);
  expect(readTree(shared)).toMatchObject({
    'history.jsonl': 'both\ntorn\nboth\nbé\n',
    'sessions/1/grew.jsonl': '1\n2\n',
    'sessions/1/old.jsonl': '1\n2\n',
    'AGENTS.md': 'rules',
  });
  expect([read(a, 'sessions/2/b.jsonl'), read(b, 'sessions/1/a.jsonl')]).toEqual(['b\n', 'a\n']);
});

test.each([
  [{ 'config.toml': 'a = 1\n' }, { 'config.toml': 'a = 1\nb = 2\n' }, 'config.toml differs'],
  [{ 'sessions/s.jsonl': '1\n2\n' }, { 'sessions/s.jsonl': '1\n3\n' }, 'sessions/s.jsonl differs'],
  [{ 'skills/x': 'file' }, { 'skills/x/SKILL.md': 'folder' }, 'skills/x differs'],
  [{}, { 'skills/x/auth.json': 'token' }, 'never shared'],
  [{}, { 'sessions/index.sqlite': 'rows' }, 'never shared'],
])('%j against %j stops with both copies intact', async (first, second, message) => {
  const { b, share, shared, account } = await twoHomes(first, {
    ...second,
    'history.jsonl': 'b\n',
  });
  const before = [readTree(b), readTree(shared)];
  await expect(share('codex/b')).rejects.toMatchObject({
    code: 'SHARING_CONFLICT',
    message: expect.stringContaining(message),
  });
  expect([readTree(b), readTree(shared), account('codex/b').shares_state]).toEqual([
    ...before,
    false,
  ]);
});

test("a user's own links still lead where they did", async () => {
  const { a, b, share } = await twoHomes({}, { 'skills/x/SKILL.md': 'x', 'mine/SKILL.md': 'mine' });
  symlinkSync('../mine', join(b, 'skills/outside'));
  symlinkSync('x', join(b, 'skills/inside'));
  await share('codex/b');
  expect([read(a, 'skills/outside/SKILL.md'), read(a, 'skills/inside/SKILL.md')]).toEqual([
    'mine',
    'x',
  ]);
});

test('a link that leads nowhere for now is not lost', async () => {
  const { a, b, share } = await twoHomes({}, { 'skills/x/SKILL.md': 'x' });
  symlinkSync('/unmounted/config.toml', join(b, 'config.toml'));
  await expect(share('codex/b')).rejects.toThrow('config.toml is a link to somewhere else');
  rmSync(join(b, 'config.toml'));
  symlinkSync('/unmounted/skill', join(b, 'skills/away'));
  for (const isOn of [true, false, true]) await share('codex/b', isOn);
  expect(readlinkSync(join(a, 'skills/away'))).toBe('/unmounted/skill');
});

test('a config that links elsewhere is not taken over', async () => {
  const { b, share } = await twoHomes({}, { dotfile: 'x' });
  symlinkSync('dotfile', join(b, 'config.toml'));
  await expect(share('codex/b')).rejects.toThrow('config.toml is a link to somewhere else');
});

test('turning it off leaves a copy that goes its own way', async () => {
  const { a, share, shared, account } = await twoHomes(
    { 'history.jsonl': 'one\n', 'sessions/s.jsonl': 's' },
    {},
  );
  await share('codex/a', false);
  appendFileSync(join(a, 'history.jsonl'), 'two\n');
  expect(readTree(a)).toEqual({ ...readTree(shared), 'history.jsonl': 'one\ntwo\n' });
  expect([read(shared, 'history.jsonl'), account('codex/a').shares_state]).toEqual([
    'one\n',
    false,
  ]);
});

test('no rollback, repair or deletion reaches shared history through a link', async () => {
  const { a, add, repair, account, book, shared } = await twoHomes(
    { 'sessions/s.jsonl': 's', 'config.toml': 'c' },
    {},
  );
  const before = readTree(shared);
  await add('codex/c', 'fail', { share: true });
  await add('codex/c', WORK, { share: true });
  await repair('codex/c', WORK);
  expect([account('codex/c').shares_state, read(account('codex/c').home, 'config.toml')]).toEqual([
    true,
    'c',
  ]);
  for (const name of ['codex/a', 'codex/c'])
    await removeAccount(book, parseName(name), { deleteHome: true });
  expect([existsSync(a), readTree(shared)]).toEqual([false, before]);
});
