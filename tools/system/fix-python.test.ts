import {
  makeFolder,
  makeRepository,
  readTree,
  writeFiles,
  type FileTree,
} from '@codegenie/testing';
import {
  BASIC,
  commit,
  EARLIER,
  FIXED,
  fixAll,
  LATER,
  LOGIN,
  NETRC,
  plan,
  run,
  useServers,
  versionsIn,
} from './fixing';
import { indexFiles } from './python-index';

jest.setTimeout(120_000);

const { serve, userWith } = useServers();
const NEEDS = 'dependencies = [\n  "exact==1.0.0",  # as tested\n  "one>=1",\n  "parent>=1",\n]\n';
const PROJECT = `[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.8"\n${NEEDS}`;
const BACKEND = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n';

/** Locks the files with `commands` while only the earlier releases exist. */
async function makeShop(files: FileTree, commands: string[], authorization?: string) {
  const index = await serve(authorization);
  index.put(await indexFiles(EARLIER));
  const config = `[[index]]\nurl = "${index.url}/simple"\ndefault = true\n`;
  const env = await userWith({ '.config/uv/uv.toml': config, '.netrc': NETRC });
  const own = { ...env, UV_NO_CACHE: '1', UV_PYTHON_DOWNLOADS: 'never' };
  const root = makeRepository(files);
  for (const command of commands) await run(root, own, command);
  commit(root);
  index.put(await indexFiles([...EARLIER, ...LATER]));
  return { root, env, own, index };
}

describe('uv.lock', () => {
  test('moves only what has to move, from a private index, and runs no backend', async () => {
    const traps = makeFolder();
    const { root, env, own } = await makeShop(
      {
        'pyproject.toml': `${PROJECT}${BACKEND}[tool.uv.workspace]\nmembers = ["web"]\n`,
        'web/pyproject.toml': '[project]\nname = "web"\nversion = "1"\ndependencies = ["leaf"]\n',
      },
      ['uv lock'],
      BASIC,
    );
    commit(root, {
      'backend.py': `open("${traps}/ran", "w")\n`,
      'uv.toml': `cache-dir = "${traps}/cache"\nkeyring-provider = "subprocess"\n`,
      '.python-version': './backend.py\n',
    });
    const verify = ['.venv/bin/python', '-c', 'import leaf, exact'];
    const { changed, fixes } = await fixAll(root, { env, verify, sandbox: 'none' });
    expect(changed).toEqual(['pyproject.toml', 'uv.lock']);
    expect(await versionsIn(root, 'uv.lock')).toEqual(FIXED);
    expect(readTree(root)['pyproject.toml']).toContain('"exact==1.0.1",  # as tested');
    expect(readTree(root)['uv.lock']).not.toContain(LOGIN.password);
    expect(fixes[0].checks.slice(-2)).toEqual([
      '"uv lock --check" passes',
      `"${verify.join(' ')}" passes`,
    ]);
    expect(readTree(traps)).toEqual({});
    await run(root, own, 'uv lock --check --python python3');
    expect((await plan(root, { env })).changes).toEqual([]);
  });

  test('moves one of two versions that are locked for different platforms', async () => {
    const needs = `dependencies = ["leaf<1.2; os_name == 'nt'", "leaf>=1.2; os_name != 'nt'"]\n`;
    const { root, env, own, index } = await makeShop({ 'pyproject.toml': PROJECT }, ['uv lock']);
    const leaves = (...versions: string[]) =>
      indexFiles(versions.map((version) => ({ name: 'leaf', version, needs: {} })));
    index.put(await leaves('1.0.0', '1.2.0'));
    writeFiles(root, { 'pyproject.toml': PROJECT.replace(NEEDS, needs) });
    await run(root, own, 'uv lock');
    commit(root);
    index.put(await leaves('1.0.0', '1.0.1', '1.0.2', '1.2.0', '1.3.0'));
    const { fixes } = await fixAll(root, { env });
    expect(fixes.map(({ moved }) => moved)).toEqual([
      [{ name: 'leaf', from: ['1.0.0'], to: ['1.0.1'] }],
    ]);
  });

  test('builds dynamic metadata in the sandbox, where it can reach no file and no login', async () => {
    const traps = makeFolder();
    const backend = (first: string) => `import os
${first}
def prepare_metadata_for_build_editable(folder, config_settings=None):
    os.mkdir(folder + "/shop-1.dist-info")
    open(folder + "/shop-1.dist-info/METADATA", "w").write("Metadata-Version: 2.1\\nName: shop\\nVersion: 1\\nRequires-Dist: one\\n")
    return "shop-1.dist-info"
`;
    const project = PROJECT.replace(NEEDS, 'dynamic = ["dependencies"]\n') + BACKEND;
    const { root, env } = await makeShop(
      { 'pyproject.toml': project, 'backend.py': backend(''), '.gitignore': '__pycache__\n' },
      ['uv lock'],
    );
    const looks = `assert not os.path.exists(os.path.expanduser("~/.netrc")) and not os.path.exists("${traps}")`;
    commit(root, { 'backend.py': backend(looks) });
    await fixAll(root, { env });
    expect(await versionsIn(root, 'uv.lock')).toMatchObject({ leaf: '1.0.1', one: '1.0.0' });
  });

  test('runs no backend that a path out of the scratch copy leads to', async () => {
    const traps = makeFolder();
    const { root, env } = await makeShop({ 'pyproject.toml': PROJECT }, ['uv lock']);
    commit(root, {
      'pyproject.toml': `${PROJECT}[dependency-groups]\ndev = ["web"]\n[tool.uv.sources]\nweb = { path = "${root}/web", editable = true }\n`,
      'web/pyproject.toml': `[project]\nname = "web"\ndynamic = ["version"]\n${BACKEND}`,
      'web/backend.py': `open("${traps}/ran", "w")\n`,
    });
    expect((await plan(root, { env })).changes).toEqual([]);
    expect(readTree(traps)).toEqual({});
  });

  test("gives no login to a host that the repository names like the user's index", async () => {
    const other = await serve();
    other.put(await indexFiles(EARLIER));
    const index = `[[tool.uv.index]]\nname = "corp"\nurl = "${other.url.replace('127.0.0.1', 'localhost')}/simple"\n`;
    const { root, env } = await makeShop({ 'pyproject.toml': PROJECT + index }, ['uv lock']);
    other.put(await indexFiles([...EARLIER, ...LATER]));
    await fixAll(root, {
      env: { ...env, UV_INDEX_CORP_USERNAME: 'user', UV_INDEX_CORP_PASSWORD: 'secret' },
    });
    expect(await versionsIn(root, 'uv.lock')).toEqual(FIXED);
    expect(other.requests.filter(({ authorization }) => authorization)).toEqual([]);
  });
});

describe('compiled requirements', () => {
  const IN = 'exact==1.0.0  # as tested\none\nparent\n';

  test('gives what uv itself would write, hashes and all, in two files of which one constrains the other', async () => {
    const commands = [
      'uv pip compile requirements.in -o requirements.txt --generate-hashes',
      'uv pip compile requirements-dev.in -o requirements-dev.txt',
    ];
    const { root, env, own } = await makeShop(
      { 'requirements.in': IN, 'requirements-dev.in': '-c requirements.txt\none\n' },
      commands,
      BASIC,
    );
    const { notes } = await fixAll(root, { env });
    expect(notes).toEqual([]);
    expect(await versionsIn(root, 'requirements.txt')).toEqual(FIXED);
    const fixed = readTree(root);
    expect(fixed['requirements.in']).toBe(IN.replace('1.0.0', '1.0.1'));
    for (const command of commands) await run(root, own, command);
    expect(readTree(root)).toEqual(fixed);
    await run(
      root,
      own,
      `uv pip install --require-hashes -r requirements.txt --target ${makeFolder()}`,
    );
  });

  test("keeps pip-compile's header, and a package for another platform", async () => {
    const header =
      '#\n# This file is autogenerated by pip-compile with Python 3.9\n#\n#    pip-compile\n#\n';
    const pins = (leaf: string) =>
      `${header}bystander==1.0.0\n    # via one\ncolorama==0.4.6\n    # via one\nleaf==${leaf}\n    # via one\none==1.0.0\n    # via -r requirements.in\n`;
    const { root, env } = await makeShop({ 'requirements.in': 'one\n' }, [
      'uv pip compile requirements.in -o requirements.txt',
    ]);
    commit(root, { 'requirements.txt': pins('1.0.0') });
    const { notes } = await fixAll(root, { env });
    expect(readTree(root)['requirements.txt']).toBe(pins('1.0.1'));
    expect(notes).toEqual([expect.stringContaining('pip-compile has not run')]);
  });
});
