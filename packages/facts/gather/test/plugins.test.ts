import { createPlugin, LOCK_FILE, updateLock } from '@codegenie/plugin-loader';
import { makeFolder, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { pluginsFolder, verify } from '../src';
import { probesRun, project, recordsIn } from './project';

async function lockedPlugin() {
  const plugins = makeFolder();
  const { probe } = createPlugin(plugins, 'todos');
  await updateLock(plugins, join(plugins, LOCK_FILE));
  return { plugins, probe };
}

test("the plugins folder is the option's, the user's setting or the default", async () => {
  const home = makeFolder({ 'mine/.keep': '' });
  expect(await pluginsFolder({ home })).toBe(join(home, '.codegenie/plugins'));
  writeFiles(home, { '.codegenie/config.yaml': 'plugins: ~/mine\n' });
  expect(await pluginsFolder({ home })).toBe(join(home, 'mine'));
  expect(await pluginsFolder({ home, plugins: home })).toBe(home);
  await expect(pluginsFolder({ home, plugins: join(home, 'absent') })).rejects.toMatchObject({
    code: 'PATH_NOT_FOUND',
  });
});

test('a plugin is run, recorded and cached, and a replay needs it', async () => {
  const { plugins, probe } = await lockedPlugin();
  const { root, context, run, options } = project();
  expect((await run({ plugins })).envelope.probes[probe]?.errors).toEqual([]);
  expect(recordsIn(context)[0].plugins).toEqual({ todos: expect.any(String) });
  expect(probesRun(await run({ plugins }))).toEqual([]);
  expect((await verify(root, { ...options, plugins, replay: true })).mismatches).toEqual([]);
  await expect(verify(root, { ...options, replay: true })).rejects.toMatchObject({
    code: 'BAD_USAGE',
  });
});

test('a plugin that differs from its lock stops the run before any write', async () => {
  const { plugins } = await lockedPlugin();
  const { root, run } = project();
  writeFiles(plugins, { 'todos/notes.txt': 'new' });
  await expect(run({ plugins })).rejects.toMatchObject({ exitCode: 4 });
  expect(fs.existsSync(join(root, '.codegenie'))).toBe(false);
});

test('a misspelt name in requires is pointed out, once', async () => {
  const { plugins } = await lockedPlugin();
  const { run, options } = project();
  writeFiles(plugins, {
    'todos/api.mjs': `export default ({ defineProbe, z }) => ({ probes: [
      defineProbe({ name: 'todos', requires: ['build_sytem'], schema: z.object({}), run: () => ({}) }),
    ] });`,
  });
  await updateLock(plugins, join(plugins, LOCK_FILE));
  const warn = jest.fn();
  const { executions } = await run({ plugins, logger: { ...options.logger, warn } });
  expect(executions.todos?.kind).toBe('skipped');
  expect(warn.mock.calls).toEqual([
    [
      'plugin.log',
      { probe: 'todos', message: expect.stringContaining('did you mean "build_system"?') },
    ],
  ]);
});
