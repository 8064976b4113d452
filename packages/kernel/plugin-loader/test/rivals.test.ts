import { createRegistry } from '@codegenie/probe-contract';
import { loadPlugins, openCatalog, verifyPlugins } from '../src';
import { apiWith, lockedFolder, plugin } from './plugin-folder';

const offering = (name, manifest, probe = 'lint') =>
  plugin(name, { manifest, api: apiWith({ [probe]: `version: '${name}'` }) });

async function catalogOf(files) {
  const { root, lockPath } = lockedFolder(files);
  return (await openCatalog((await verifyPlugins(root, lockPath)).value)).value;
}

function winners(catalog, task, ...languages) {
  const chosen = catalog.resolve({ task, languages });
  if (!chosen.ok) return chosen.problem.plugins;
  const registry = createRegistry(chosen.value.map(({ probe }) => probe));
  return registry
    .forTask({ type: task, options: {} }, languages)
    .map(({ name, version }) => `${name} from ${version}`)
    .join();
}

test('the more specific scope wins, then precedence, and a tie collides', async () => {
  const catalog = await catalogOf({
    ...offering('any', 'precedence: 50'),
    ...offering('weak', 'scope: { tasks: ["*"] }'),
    ...offering('scripts', 'scope: { languages: [python, ruby] }\nprecedence: 9'),
    ...offering('py', 'scope: { languages: Python }'),
    ...offering('go', 'scope: { languages: [go] }'),
    ...offering('rs', 'scope: { languages: [rust] }\nprecedence: 1'),
    ...offering('port', 'scope: { languages: [go], tasks: [migrate] }\nprecedence: -1'),
  });
  expect(winners(catalog, 'gather', 'c')).toBe('lint from any');
  expect(winners(catalog, 'gather', 'ruby')).toBe('lint from scripts');
  expect(winners(catalog, 'gather', 'python')).toBe('lint from py');
  expect(winners(catalog, 'gather', 'go', 'rust')).toBe('lint from rs');
  expect(winners(catalog, 'migrate', 'go', 'python')).toBe('lint from port');
  expect(winners(catalog, 'gather', 'go', 'python')).toEqual(['go', 'py']);
});

test('extends brings probes into another scope, through any depth, and its own probe comes first', async () => {
  const catalog = await catalogOf({
    ...offering('base', 'scope: { tasks: [never] }'),
    ...offering('mid', 'scope: { languages: [go] }\nextends: base', 'vet'),
    ...offering('top', 'scope: { languages: [c] }\nextends: [mid]', 'vet'),
  });
  expect(winners(catalog, 'gather', 'ruby')).toBe('');
  expect(winners(catalog, 'gather', 'go')).toBe('lint from base,vet from mid');
  expect(winners(catalog, 'gather', 'c')).toBe('lint from base,vet from top');
  expect(winners(catalog, 'never', 'go')).toBe('lint from base,vet from mid');
});

test('loaded without a situation, a probe carries its plugin’s scope', async () => {
  const { root, lockPath } = lockedFolder(
    plugin('a', {
      manifest: 'scope: { languages: [go, c], tasks: [port] }',
      api: apiWith({ a: "appliesToLanguages: ['go', 'ruby']" }),
    }),
  );
  const registry = createRegistry();
  await loadPlugins(root, lockPath, { registry });
  expect(registry.allProbes()).toMatchObject([
    { appliesToTasks: ['port'], appliesToLanguages: ['go'] },
  ]);
});

test('a probe may write its languages with capitals', async () => {
  const api = apiWith({ lint: "version: 'a', appliesToLanguages: ['TypeScript']" });
  const catalog = await catalogOf(plugin('a', { api }));
  expect(winners(catalog, 'gather', 'typescript')).toBe('lint from a');
  expect(winners(catalog, 'gather', 'go')).toBe('');
});
