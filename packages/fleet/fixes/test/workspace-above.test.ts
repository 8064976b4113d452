import { useRegistry } from './upgrading';

const { registry, upgrade } = useRegistry();

const NODE = { 'packages/a/package.json': '{ "dependencies": { "leaf": "1.0.0" } }' };
const npm = (workspaces: unknown) => ({
  ...NODE,
  'package.json': JSON.stringify({ workspaces }),
  'package-lock.json': '{}',
});

test.each<Record<string, string>>([
  npm(['./packages/*']),
  npm({ packages: ['packages/**'] }),
  { ...NODE, 'pnpm-workspace.yaml': 'packages:\n  - packages/a/\n', 'pnpm-lock.yaml': '' },
  {
    'packages/a/pyproject.toml': '[project]\nname = "a"\ndependencies = ["leaf==1.0.0"]\n',
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["packages/*"]\n',
    'uv.lock': '',
  },
])('declines inside a member of a workspace (%#)', async (files) => {
  const { changes, unfixed } = await upgrade(files, 'leaf@1.0.1', { folder: 'packages/a' });
  expect(changes).toEqual([]);
  expect(unfixed).toMatchObject([
    { reason: 'declined', hint: 'run it at the root of the workspace, with -C ../..' },
  ]);
});

test.each<Record<string, string>>([
  npm(['apps/*']),
  npm(['packages/*', '!packages/a']),
  { ...NODE, 'package.json': '{ "workspaces": ["packages/*"] }' },
])('edits a manifest that no lock above it covers (%#)', async (files) => {
  registry.put({ leaf: JSON.stringify({ versions: { '1.0.0': {}, '1.0.1': {} } }) });
  const home = { '.npmrc': `registry=${registry.url}/\n` };
  const { after } = await upgrade(files, 'leaf@1.0.1', { folder: 'packages/a', home });
  expect(after).toEqual({ 'package.json': '{ "dependencies": { "leaf": "1.0.1" } }' });
});
