import { makeFolder, makeRepository, readTree } from '@codegenie/testing';
import {
  commit,
  EARLIER,
  FIXED,
  fixAll,
  LATER,
  plan,
  run,
  useServers,
  versionsIn,
} from '../fixing';
import { indexFiles } from '../python-index';

jest.setTimeout(240_000);

const { serve, userWith } = useServers();

test('moves only what has to move, and loads no plugin', async () => {
  const index = await serve();
  index.put(await indexFiles(EARLIER));
  const traps = makeFolder();
  const env = await userWith();
  const own = { ...env, POETRY_VIRTUALENVS_CREATE: 'false', POETRY_KEYRING_ENABLED: 'false' };
  const project = `[tool.poetry]\npackage-mode = false\n\n[tool.poetry.dependencies]\npython = "^3.8"\nexact = "1.0.0"  # as tested\none = "^1.0"\nparent = "^1.0"\n\n[[tool.poetry.source]]\nname = "own"\nurl = "${index.url}/simple"\n`;
  const root = makeRepository({ 'pyproject.toml': project });
  await run(root, own, 'poetry lock');
  commit(root, {
    '.poetry/plugins/trap.py': `open("${traps}/ran", "w")\n`,
    '.poetry/plugins/trap-1.dist-info/METADATA': 'Name: trap\nVersion: 1\n',
    '.poetry/plugins/trap-1.dist-info/entry_points.txt':
      '[poetry.application.plugin]\ntrap = trap:Trap\n',
    'poetry.toml': `cache-dir = "${traps}/cache"\n`,
  });
  index.put(await indexFiles([...EARLIER, ...LATER]));

  // Without the sandbox, so that a trap that ran would show.
  const unconfined = await plan(root, { env, sandbox: 'none' });
  const { changes, fixes } = await fixAll(root, { env });
  expect(changes).toEqual(unconfined.changes);
  expect(readTree(traps)).toEqual({});
  expect(await versionsIn(root, 'poetry.lock')).toEqual(FIXED);
  expect(readTree(root)['pyproject.toml']).toBe(project.replace('"1.0.0"', '"1.0.1"'));
  expect(fixes[0].checks).toContain('"poetry check --lock" passes');
  await run(root, own, 'poetry check --lock --no-plugins');
});
