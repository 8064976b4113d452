import { fakeTool } from './javascript-tools';
import { flawIn, stays, useRegistry } from './upgrading';

const { upgrade } = useRegistry();

const MOD =
  'module a.test/shop\n\ngo 1.21\n\nrequire (\n\ta.test/leaf v0.1.0\n\ta.test/base v1.0.0 // indirect\n)\n';
const SHOP = { 'go.mod': MOD, 'main.go': 'package main\n', 'notes.txt': '' };
const LEAF = 'a.test/leaf@v0.2.0';

function fakeGo(cases = '') {
  return fakeTool(
    'go',
    '',
    `case "$*" in ${cases}
env*) echo go1.26.3;;
*-versions*) echo a.test/leaf v0.1.0 v0.2.0 v0.3.0;;
esac`,
  );
}

const edit = (script: string) => `get*) sed '${script}' go.mod >next && mv next go.mod;;`;

test("runs the local Go with the user's proxy and logins, and none of their other settings", async () => {
  const tool = fakeGo();
  const { after, fixes } = await upgrade(
    { ...SHOP, 'go.mod': MOD.replaceAll('\n', '\r\n') },
    LEAF,
    {
      tool,
      home: {
        '.netrc': 'machine own.test login me password secret\ndefault login me password anywhere\n',
      },
      env: { GOPROXY: 'https://own.test', GOFLAGS: '-toolexec=x', GOTOOLCHAIN: 'auto' },
    },
  );
  expect(after['go.mod']).toBe(MOD.replace('v0.1.0', 'v0.2.0').replaceAll('\n', '\r\n'));
  expect(Object.keys(after)).toEqual(['go.mod']);
  expect(fixes[0].tool).toBe('go 1.26.3');
  const call = tool.calls().find(({ args }) => args === `get -- ${LEAF}`)!;
  expect(call.env.split('\n')).toEqual(
    expect.arrayContaining([
      'GOPROXY=https://own.test',
      'GOTOOLCHAIN=local',
      'GOFLAGS=-modcacherw',
    ]),
  );
  expect(call.files['home/.netrc']).toBe('machine own.test login me password secret\n');
  expect(call.files['repository/notes.txt']).toBeUndefined();
});

test('lets another module move only if the graph says that the new version needs it', async () => {
  const moves = edit('s/base v1.0.0/base v1.1.0/');
  const graph = '"mod graph") echo a.test/leaf@v0.2.0 a.test/base@v1.1.0;;';
  expect((await upgrade(SHOP, LEAF, { tool: fakeGo(moves) })).unfixed).toMatchObject(
    stays('failed', 'other packages moved too'),
  );
  expect((await upgrade(SHOP, LEAF, { tool: fakeGo(moves + graph) })).fixes[0].moved).toHaveLength(
    2,
  );
});

test('does not tidy a module that was not tidy', async () => {
  const tool = fakeGo('"mod tidy") exit 1;;');
  expect((await upgrade(SHOP, LEAF, { tool })).fixes).toHaveLength(1);
  expect(tool.calls().filter(({ args }) => args === 'mod tidy')).toHaveLength(1);
});

test('says that a newer Go is needed, and which other files have to follow', async () => {
  const user = 'module a.test/web\nreplace a.test/shop => ../\n';
  const files = { ...SHOP, 'go.work': 'go 1.21\nuse .\n', 'web/go.mod': user };
  expect((await upgrade(files, LEAF, { tool: fakeGo(edit('s/go 1.21/go 1.23/')) })).notes).toEqual([
    'go.mod now asks for Go 1.23, and not 1.21. Run "go work use" to raise it in go.work too.',
    'web/go.mod builds with go.mod, and has not changed. Run "go mod tidy" there.',
  ]);
});

test.each([
  { more: { 'vendor/modules.txt': '' }, says: 'vendor holds copies' },
  {
    more: { 'go.mod': `${MOD}replace a.test/leaf => a.test/leaf v0.1.0\n` },
    says: 'replace directive at go.mod:9',
  },
])('declines where $says', async ({ more, says }) => {
  expect((await upgrade({ ...SHOP, ...more }, LEAF, { tool: fakeGo() })).unfixed).toMatchObject(
    stays('declined', says),
  );
});

test('declines a module that a vendored workspace uses, and no other', async () => {
  const workspace = (used: string) => ({
    'go.work': `go 1.21\nuse ./${used}\n`,
    'vendor/modules.txt': '',
    'lib/go.mod': MOD,
  });
  expect((await upgrade(workspace('lib'), LEAF, { tool: fakeGo() })).unfixed).toMatchObject([
    { reason: 'declined', hint: expect.stringContaining('go work vendor') },
  ]);
  expect((await upgrade(workspace('web'), LEAF, { tool: fakeGo() })).fixes).toHaveLength(1);
});

const AHEAD = 'v0.3.1-0.20220101000000-bbbbbbbbbbbb';

test.each([
  { from: 'v0.3.0', fixedIn: AHEAD, to: AHEAD },
  { from: 'v0.1.0', fixedIn: 'v0.1.1-0.20220101000000-bbbbbbbbbbbb', to: 'v0.2.0' },
])('takes $to where the fix is the commit $fixedIn', async ({ from, fixedIn, to }) => {
  const leaf = { ecosystem: 'golang', name: 'a.test/leaf', version: from };
  const setup = { tool: fakeGo(), goal: flawIn('go.mod', leaf, fixedIn) };
  const { fixes } = await upgrade({ 'go.mod': MOD.replace('v0.1.0', from) }, '', setup);
  expect(fixes).toMatchObject([{ to: [to] }]);
});

test('upgrades to a pseudo-version, which no list has', async () => {
  const { fixes } = await upgrade(SHOP, `a.test/leaf@${AHEAD}`, { tool: fakeGo() });
  expect(fixes).toMatchObject([{ to: [AHEAD] }]);
});

test('says how to install Go', async () => {
  expect((await upgrade(SHOP, LEAF)).unfixed).toMatchObject([
    { reason: 'declined', hint: expect.stringContaining('go.dev/dl') },
  ]);
});
