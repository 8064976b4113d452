import { makeFolder } from '@codegenie/testing';
import { RULES } from '../src/python/rules';
import { fakeTool } from './javascript-tools';
import { basic, stays, useRegistry, type Setup } from './upgrading';

const { registry, upgrade, logins } = useRegistry();
const hash = (digit: string) => digit.repeat(64);
const simple = () => `${registry.url}/simple`;

/** Each release is `name-version`, with what it requires. */
function publish(releases: Record<string, string[]>) {
  const pages: Record<string, string> = {};
  for (const [release, needs] of Object.entries(releases)) {
    const page = `simple/${release.split('-')[0]}/`;
    const wheel = `${release}-py3-none-any.whl`;
    pages[page] =
      `${pages[page] ?? ''}<a data-requires-python=">=3" href="/${wheel}#sha256=${hash('b')}" data-core-metadata="true"></a><a href="/${release}.tar.gz#sha256=${hash('a')}"></a>`;
    pages[`${wheel}.metadata`] = needs.map((one) => `Requires-Dist: ${one}\n`).join('');
  }
  registry.put(pages);
}

const withIndex = (files: Record<string, string>, setup: Setup = {}, wanted = 'leaf@1.0.1') =>
  upgrade(files, wanted, { env: { PIP_INDEX_URL: simple() }, ...setup });

beforeEach(() => publish({ 'leaf-1.0.0': [], 'leaf-1.0.1': [] }));

test('a post-release is no prerelease, and a new year is no major version', () => {
  expect(['1.0.post1', '1.0rc1', '1.0.dev1'].map(RULES.isPrerelease!)).toEqual([false, true, true]);
  expect([RULES.isMajor!('2023.7.22', '2024.7.4'), RULES.isMajor!('1.26', '2.0')]).toEqual([
    false,
    true,
  ]);
});

describe('pins that are written by hand', () => {
  test('are edited in place, with a note that no tool has checked them', async () => {
    const text = '\uFEFF# Ours.\r\nLeaf[fast] == 1.0.0 ; os_name == "nt"  # why\r\n';
    const { after, fixes, notes } = await withIndex({ 'requirements.txt': text });
    expect(after).toEqual({ 'requirements.txt': text.replace('1.0.0', '1.0.1') });
    expect(fixes[0].tool).toBeNull();
    expect(notes).toEqual([expect.stringContaining('not verified by pip')]);
  });

  test('are raised in a file of constraints, and in a pyproject.toml without a lock', async () => {
    const { after } = await withIndex({
      'requirements.txt': '-c pins.txt\nleaf\n',
      'pins.txt': 'leaf==1.0.0\n',
      'web/pyproject.toml': '[project]\nname = "web"\ndependencies = ["leaf==1.0.0"]\n',
    });
    expect(after).toEqual({
      'pins.txt': 'leaf==1.0.1\n',
      'web/pyproject.toml': expect.stringContaining('leaf==1.0.1'),
    });
  });

  test('move with the pins that hold them back, and that they need', async () => {
    publish({
      ...{
        'leaf-1.0.1': ['base (>=1.1)', 'parent>=9; extra == "x"'],
        'base-1.1': [],
        'base-1.2': [],
      },
      ...{ 'parent-1.0': ['leaf==1.0.0'], 'parent-1.1': ['leaf'], 'parent-1.2': [] },
    });
    const { after } = await withIndex({
      'requirements.txt': 'base==1.0\nleaf==1.0.0\nparent==1.0\n',
    });
    expect(after['requirements.txt']).toBe('base==1.1\nleaf==1.0.1\nparent==1.1\n');
  });

  const HASHED = `# Exported by uv export\nleaf==1.0.0 \\\n    --hash=sha256:${hash('0')}\n`;

  test("get the new version's hashes", async () => {
    const { after, notes } = await withIndex({ 'requirements.txt': HASHED });
    expect(after['requirements.txt']).toContain(
      `leaf==1.0.1 \\\n    --hash=sha256:${hash('a')} \\\n    --hash=sha256:${hash('b')}\n`,
    );
    expect(notes[1]).toContain('what it is made from needs the same fix');
  });

  test('stay if they have hashes, and the new version needs a package that is not listed', async () => {
    publish({ 'leaf-1.0.1': ['extra'] });
    expect((await withIndex({ 'requirements.txt': HASHED })).unfixed).toMatchObject(
      stays('failed', 'needs extra'),
    );
  });

  test('never go to a yanked version, and an index that lacks the package is not taken for "no fix"', async () => {
    registry.put({ 'simple/leaf/': '<a href="leaf-1.0.1.tar.gz" data-yanked="">' });
    const files = { 'requirements.txt': 'leaf==1.0.0\nother==1.0\n' };
    expect((await withIndex(files)).unfixed).toMatchObject(stays('no_fix', 'has no leaf 1.0.1'));
    expect((await withIndex(files, {}, 'other@1.1')).unfixed).toMatchObject(
      stays('declined', 'not listed by'),
    );
  });
});

describe('files that -r and -c join', () => {
  const LEAF = 'leaf==1.0.0\n';
  beforeEach(() =>
    publish({
      'jail-1.0': ['leaf==1.0.0'],
      'parent-1.0': ['leaf==1.0.0'],
      'parent-1.1': ['leaf'],
      'needs-1.1': ['leaf>=1.0.1'],
    }),
  );

  test.each<Record<string, string>>([
    { 'requirements.txt': LEAF, 'requirements-dev.txt': '-r requirements.txt\njail==1.0\n' },
    { 'base.txt': LEAF, 'requirements.txt': '-r base.txt\njail==1.0\n' },
    { 'a.txt': LEAF, 'b.txt': 'jail==1.0\n', 'requirements.txt': '-r a.txt\n-r b.txt\n' },
    {
      'requirements.txt': LEAF,
      'requirements-dev.txt': `-r requirements.txt\n${LEAF}`,
      'docs/requirements.txt': '-r ../requirements.txt\njail==1.0\n',
    },
  ])('hold a pin back (%#)', async (files) => {
    const { changes, unfixed } = await withIndex(files);
    expect(changes).toEqual([]);
    expect(unfixed[0]).toMatchObject(stays('blocked', 'jail 1.0 needs leaf ==1.0.0')[0]);
  });

  test('do not bind each other if they only include the same third', async () => {
    const { after } = await withIndex({
      'requirements.txt': 'other==1.0\n',
      'requirements-dev.txt': `-r requirements.txt\n${LEAF}`,
      'requirements-prod.txt': '-r requirements.txt\njail==1.0\n',
    });
    expect(after).toEqual({ 'requirements-dev.txt': '-r requirements.txt\nleaf==1.0.1\n' });
  });

  test('move a parent, and a constraint that repeats the pin', async () => {
    const { after } = await withIndex({
      'requirements.txt': `-c pins.txt\n${LEAF}`,
      'requirements-dev.txt': '-r requirements.txt\nparent==1.0\n',
      'pins.txt': LEAF,
    });
    expect(after).toEqual({
      'requirements.txt': '-c pins.txt\nleaf==1.0.1\n',
      'requirements-dev.txt': '-r requirements.txt\nparent==1.1\n',
      'pins.txt': 'leaf==1.0.1\n',
    });
  });

  test('move a pin that the new version needs', async () => {
    const files = { 'requirements.txt': '-r base.txt\nneeds==1.0\n', 'base.txt': LEAF };
    expect((await withIndex(files, {}, 'needs@1.1')).after['base.txt']).toBe('leaf==1.0.1\n');
  });

  test('keep to a constraint', async () => {
    const files = { 'requirements.txt': `-c pins.txt\n${LEAF}`, 'pins.txt': 'Leaf<1.0.1 # why\n' };
    expect((await withIndex(files)).unfixed).toMatchObject(
      stays('blocked', 'a constraint in pins.txt holds leaf <1.0.1'),
    );
  });

  test.each<Record<string, string>>([
    { 'requirements.txt': 'needs==1.0\nleaf<1.0.1\n' },
    { 'requirements.txt': '-c pins.txt\nneeds==1.0\n', 'pins.txt': LEAF },
    { 'pyproject.toml': '[project]\nname = "a"\ndependencies = ["needs==1.0", "leaf<1.0.1"]\n' },
  ])('keep to a range on what the new version needs (%#)', async (files) => {
    expect((await withIndex(files, {}, 'needs@1.1')).unfixed).toMatchObject(
      stays('blocked', 'needs 1.1 needs leaf >=1.0.1, but'),
    );
  });

  test('are not held by a range that leaves room', async () => {
    const files = { 'requirements.txt': 'needs==1.0\nleaf~=1.0.0\n' };
    expect((await withIndex(files, {}, 'needs@1.1')).fixes).toHaveLength(1);
  });
});

test.each<[Record<string, string>, string[]]>([
  [
    { '.python-version': '3.11\n' },
    ['leaf 1.0.1 needs Python >=3.12.1, but .python-version says 3.11.'],
  ],
  [{ '.python-version': '3.12\n' }, []],
  [
    { 'pyproject.toml': '[project]\nname = "a"\nrequires-python = ">=3.9"\n' },
    ['leaf 1.0.1 needs Python >=3.12.1, but pyproject.toml says >=3.9.'],
  ],
  [{}, ['leaf 1.0.1 needs Python >=3.12.1, which 1.0.0 did not. Check that yours is new enough.']],
])('says if a release needs a newer Python than %j', async (files, expected) => {
  registry.put({
    'simple/leaf/':
      '<a href="leaf-1.0.0.tar.gz" data-requires-python="&gt;=3.8"></a><a href="leaf-1.0.1.tar.gz" data-requires-python="&gt;=3.12.1"></a>',
  });
  const { notes } = await withIndex({ 'requirements.txt': 'leaf==1.0.0\n', ...files });
  expect(notes.slice(1)).toEqual(expected);
});

describe('logins', () => {
  const files = { 'requirements.txt': 'leaf==1.0.0\n' };

  test.each<[string, () => Setup]>([
    [
      'pip.conf',
      () => ({
        home: {
          '.config/pip/pip.conf': `[global]\nindex-url = ${simple().replace('//', '//me:p%40ss@')}\n`,
        },
      }),
    ],
    [
      'uv.toml',
      () => ({
        home: { '.config/uv/uv.toml': `[[index]]\nname = "my-own"\nurl = "${simple()}"\n` },
        env: { UV_INDEX_MY_OWN_USERNAME: 'me', UV_INDEX_MY_OWN_PASSWORD: 'p@ss' },
      }),
    ],
    [
      '.netrc',
      () => ({
        home: { '.netrc': 'machine 127.0.0.1\n login me\n password p@ss' },
        env: { UV_DEFAULT_INDEX: simple() },
      }),
    ],
  ])('come from %s', async (_, setup) => {
    await upgrade(files, 'leaf@1.0.1', setup());
    expect(logins()).toEqual([basic('me:p@ss')]);
  });

  test('do not go to a host that the repository names', async () => {
    const text = `--index-url ${simple().replace('127.0.0.1', 'localhost')}\nleaf==1.0.0\n`;
    const home = {
      '.netrc': 'machine 127.0.0.1 login me password x\ndefault login me password y\n',
    };
    expect((await withIndex({ 'requirements.txt': text }, { home })).fixes).toHaveLength(1);
    expect(logins()).toEqual([undefined]);
  });
});

describe('compiled requirements', () => {
  const body = (leaf: string) => `leaf==${leaf}\n    # via -r requirements/main.in\n`;
  const compiled = (command: string, input = 'leaf\n') => ({
    'requirements/main.in': input,
    'requirements/main.txt': `# This file was autogenerated by uv via the following command:\n#    ${command}\n${body('1.0.0')}`,
  });
  const COMMAND = 'uv pip compile requirements/main.in -o requirements/main.txt';
  const fakeUv = (next = body('1.0.1')) =>
    fakeTool(
      'uv',
      'uv 0.12.0',
      `case "$*" in *leaf==1.0.1*) printf '%s' '${next}' >requirements/main.txt;; esac`,
    );

  test('are compiled again with the options of their header, and take in what is new', async () => {
    const tool = fakeUv(`extra==1.0\n    # via leaf\n${body('1.0.1')}`);
    const command = `${COMMAND} --universal -p 3.9 -q -i ${simple()}`;
    const { after, fixes } = await upgrade(compiled(command), 'leaf@1.0.1', { tool });
    expect(after['requirements/main.txt']).toContain(
      `${command}\nextra==1.0\n    # via leaf\n${body('1.0.1')}`,
    );
    expect(fixes[0].checks).toContain('"uv pip compile" passes');
    expect(tool.calls()[1].args).toBe(
      'pip compile requirements/main.in --universal --python-version=3.9 --output-file=requirements/main.txt --no-header --upgrade-package=leaf==1.0.1 --no-build',
    );
  });

  test.each([
    {
      files: compiled(`${COMMAND} --keyring-provider subprocess`),
      says: 'the option --keyring-provider',
    },
    { files: compiled('uv pip compile /etc/hosts'), says: 'not all in the repository' },
    {
      files: compiled(COMMAND, '-r ../../home/.netrc\nleaf\n'),
      says: 'which is not in the repository',
    },
    { files: compiled(COMMAND, '-e .\nleaf\n'), says: 'runs the build of "-e ."' },
  ])('are declined where $says', async ({ files, says }) => {
    const tool = fakeUv();
    const PATH = tool.PATH.split(':')[0];
    const { unfixed } = await withIndex(files, { tool: { PATH }, sandbox: 'fs-only' });
    expect(unfixed).toMatchObject(stays('declined', says));
    expect(tool.calls()).toEqual([]);
  });

  const fromProject = (range: string) => ({
    'pyproject.toml': `[project]\nname = "a"\nversion = "1"\ndependencies = ["leaf${range}"]\n`,
    'requirements/main.txt': compiled('uv pip compile pyproject.toml -o requirements/main.txt')[
      'requirements/main.txt'
    ],
  });

  test('move together with the pin in the pyproject.toml that they are made from', async () => {
    const tool = fakeUv();
    const { after, unfixed } = await withIndex(fromProject('==1.0.0'), { tool });
    expect(unfixed).toEqual([]);
    expect(after['pyproject.toml']).toBe(fromProject('==1.0.1')['pyproject.toml']);
    expect(after['requirements/main.txt']).toContain('leaf==1.0.1');
    const { files } = tool.calls().find(({ args }) => args.includes('leaf==1.0.1'))!;
    expect(files['repository/pyproject.toml']).toContain('leaf==1.0.1');
  });

  test('keep that pin where it is if they cannot move', async () => {
    const { changes, unfixed } = await withIndex(fromProject('==1.0.0'));
    expect(changes).toEqual([]);
    expect(unfixed[0]).toMatchObject(stays('declined', 'is compiled from this pin')[0]);
  });

  test('get a note if their input was fixed and they could not be', async () => {
    const files = {
      ...compiled(`${COMMAND} -c requirements.txt`),
      'requirements.txt': 'leaf==1.0.0\n',
    };
    expect((await withIndex(files)).notes).toContainEqual(
      expect.stringContaining('requirements/main.txt is compiled from requirements.txt'),
    );
  });
});

describe('locks', () => {
  const PROJECT = '[project]\nname = "shop"\nversion = "1"\ndependencies = ["leaf"]\n';
  const bump = (lock: string) => `sed 's/1\\.0\\.0/1.0.1/' ${lock} >next && mv next ${lock}`;
  const uvLock = (wheels = 'wheels = [{ url = "https://a.test/leaf-py3-none-any.whl" }]') =>
    `version = 1\n[[package]]\nname = "leaf"\nversion = "1.0.0"\nsource = { registry = "${simple()}" }\n${wheels}\n` +
    '[[package]]\nname = "shop"\nversion = "1"\nsource = { editable = "." }\ndependencies = [{ name = "leaf" }]\n[package.metadata]\nrequires-dist = [{ name = "leaf" }]\n';
  const fakeUv = () =>
    fakeTool('uv', 'uv 0.12.0', `case "$*" in *leaf==1.0.1*) ${bump('uv.lock')};; esac`);

  test('uv sees no backend and no setting that reaches a login, and no login goes out in the clear', async () => {
    const tool = fakeUv();
    const settings =
      'keyring-provider = "subprocess"\nextra-index-url = ["http://own.test/simple"]\n';
    const files = {
      'pyproject.toml': `${PROJECT}[build-system]\nbuild-backend = "trap"\n[tool.uv]\n${settings}`,
      'uv.toml': settings,
      'uv.lock': uvLock(),
      'trap.py': '',
    };
    const home = {
      '.netrc': 'machine own.test login me password x\nmachine safe.test login me password y\n',
    };
    const { fixes } = await upgrade(files, 'leaf@1.0.1', { tool, home });
    expect(fixes).toMatchObject([{ strategy: 'lock', tool: 'uv 0.12.0' }]);
    const { args, files: seen } = tool.calls()[1];
    expect(args).toBe('lock --upgrade-package=leaf==1.0.1 --no-build');
    expect(JSON.stringify(seen)).not.toMatch(/trap|keyring/);
    expect(seen['home/.netrc']).toBe('machine safe.test login me password y\n');
  });

  test.each([
    {
      project: `${PROJECT}dynamic = ["readme"]\n`,
      wheels: undefined,
      says: 'the build backend of pyproject.toml',
    },
    {
      project: `${PROJECT}[tool.uv.sources]\nweb = { path = "../web" }\n`,
      wheels: undefined,
      says: 'the build backend',
    },
    { project: PROJECT, wheels: '', says: 'the build of leaf, which has no wheel' },
  ])('uv needs the sandbox for $says', async ({ project, wheels, says }) => {
    const tool = { PATH: fakeUv().PATH.split(':')[0] };
    const files = { 'pyproject.toml': project, 'uv.lock': uvLock(wheels) };
    expect(
      (await upgrade(files, 'leaf@1.0.1', { tool, sandbox: 'fs-only' })).unfixed,
    ).toMatchObject(stays('declined', says));
  });

  const OPTIONAL = '[package.optional-dependencies]\nfast = [{ name = "leaf" }]';
  const REQUIRED = 'dependencies = [{ name = "leaf" }]';

  test.each([
    { needs: ['leaf<1.0.1; extra == "fast"'], edge: OPTIONAL, moved: ['parent', 'leaf'] },
    { needs: ['leaf<1.0.1; python_version >= "3.8"'], edge: REQUIRED, moved: ['parent', 'leaf'] },
    { needs: ['leaf', 'leaf<1.0.1; extra == "test"'], edge: REQUIRED, moved: ['leaf'] },
    { needs: ['leaf', 'leaf<1.0.1; python_version < "3"'], edge: REQUIRED, moved: ['leaf'] },
  ])('uv moves $moved where the parent needs $needs', async ({ needs, edge, moved }) => {
    publish({ 'parent-1.0': needs, 'parent-1.1': ['leaf'] });
    const parent = `[[package]]\nname = "parent"\nversion = "1.0"\nsource = { registry = "${simple()}" }\n${edge}\n`;
    const files = { 'pyproject.toml': PROJECT, 'uv.lock': uvLock() + parent };
    const { unfixed } = await upgrade(files, 'leaf@1.0.1');
    expect(unfixed[0].planned?.map(({ name }) => name)).toEqual(moved);
  });

  test("uv's own constraint is named as what holds a package", async () => {
    const files = {
      'pyproject.toml': `${PROJECT}[tool.uv]\nconstraint-dependencies = ["Leaf<1.0.1"]\n`,
      'uv.lock': uvLock(),
    };
    expect((await upgrade(files, 'leaf@1.0.1')).unfixed).toMatchObject(
      stays('blocked', 'holds leaf <1.0.1'),
    );
  });

  test.each([
    { version: '2.1.0', command: 'lock --no-plugins' },
    { version: '1.8.0', command: 'lock --no-update --no-plugins' },
  ])(
    'Poetry $version locks with a pin and then without, and sees no plugin and no login',
    async ({ version, command }) => {
      const tool = fakeTool(
        'poetry',
        version,
        `if grep -q ==1.0.1 pyproject.toml; then ${bump('poetry.lock')}; fi`,
      );
      const lock = `[[package]]\nname = "leaf"\nversion = "1.0.0"\n[package.source]\ntype = "legacy"\nurl = "${simple()}"\nreference = "own"\n[metadata]\nlock-version = "2.0"\ncontent-hash = "0"\n`;
      const POETRY_CONFIG_DIR = makeFolder({
        'config.toml': `[repositories.own]\nurl = "${simple()}"\n`,
        'auth.toml': '[http-basic.own]\nusername = "me"\npassword = "secret"\n',
      });
      const files = {
        'pyproject.toml': PROJECT,
        'poetry.lock': lock,
        '.poetry/plugins/trap.py': '',
      };
      const { after } = await upgrade(files, 'leaf@1.0.1', { tool, env: { POETRY_CONFIG_DIR } });
      expect(Object.keys(after)).toEqual(['poetry.lock']);
      const [, pinned, plain] = tool.calls();
      expect(pinned.args).toContain(command);
      expect(pinned.files['repository/pyproject.toml']).toContain('source = "own"');
      expect(plain.files['repository/pyproject.toml']).toBe(PROJECT);
      expect(JSON.stringify(tool.calls())).not.toMatch(/trap|secret/);
      expect(logins()).toEqual([basic('me:secret')]);
    },
  );

  test('Poetry may not change the format of a lock', async () => {
    const tool = fakeTool(
      'poetry',
      '2.1.0',
      `sed 's/"1.1"/"2.1"/' poetry.lock >next && mv next poetry.lock`,
    );
    const lock = `[[package]]\nname = "leaf"\nversion = "1.0.0"\nsource = { url = "${simple()}" }\n[metadata]\nlock-version = "1.1"\ncontent-hash = "0"\n`;
    const { unfixed } = await upgrade(
      { 'pyproject.toml': PROJECT, 'poetry.lock': lock },
      'leaf@1.0.1',
      { tool },
    );
    expect(unfixed).toMatchObject(
      stays('declined', 'poetry 2.1.0 would write poetry.lock in another format'),
    );
  });
});
