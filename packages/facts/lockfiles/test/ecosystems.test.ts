import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fixturesIn } from '@codegenie/testing';
import { ECOSYSTEM_NAMES, ECOSYSTEMS, ecosystemOf } from '../src/ecosystems';

const SOURCE = join(__dirname, '../src');
const folders = readdirSync(SOURCE).filter((name) =>
  existsSync(join(SOURCE, name, 'ecosystem.ts')),
);

test('the registry has the descriptor of each folder, once', () => {
  const described = folders.map(
    (folder) => jest.requireActual(`../src/${folder}/ecosystem`)[folder].id,
  );
  expect([...ECOSYSTEM_NAMES].sort()).toEqual(described.sort());
});

test.each(folders)('%s has a fixture for its test conventions', (folder) => {
  expect(fixturesIn('test_inventory').some(({ name }) => name.startsWith(`${folder}-`))).toBe(true);
});

test('no two ecosystems answer to one name, or claim one runtime', () => {
  const names = ECOSYSTEMS.flatMap(({ id, aliases }) => [id, ...aliases]);
  const runtimes = ECOSYSTEMS.flatMap((one) => one.runtimes);
  expect([[...new Set(names)], [...new Set(runtimes)]]).toEqual([names, runtimes]);
});

test.each(ECOSYSTEMS)('$id either links imports or says whose are not read', (ecosystem) => {
  expect(ecosystem.imports ?? ecosystem.unreadImports).toBeDefined();
});

test.each(ECOSYSTEMS)("$id's frameworks are listed as they are looked up", (ecosystem) => {
  const packages = Object.values(ecosystem.frameworks)
    .flat()
    .map((entry) => entry.split(' '))
    .flatMap((words) => (words.length > 1 ? words.slice(1) : words));
  const keyOf = (name) => ecosystem.frameworkKeys?.(name)[0] ?? ecosystem.canonicalName(name);
  expect(packages.map(keyOf)).toEqual(packages);
});

test('an unknown ecosystem is an error', () => {
  expect(() => ecosystemOf('cobol')).toThrow(
    expect.objectContaining({ code: 'FACTS_UNAVAILABLE' }),
  );
});

async function without(modules: string[], use: () => Promise<void>) {
  for (const name of modules)
    jest.doMock(name, () => {
      throw new Error(`${name} was loaded`);
    });
  await jest.isolateModulesAsync(use);
  for (const name of modules) jest.dontMock(name);
}

test('the registry loads no parser and no range engine', () =>
  without(['@codegenie/parsers', '@codegenie/parsers/text', '@codegenie/versions'], async () => {
    expect((await import('../src/files')).LOCK_FILES).toContain('**/Cargo.lock');
  }));

test('a repository loads only the readers of its own ecosystems', () =>
  without(
    folders.filter((folder) => folder !== 'go').map((folder) => `../src/${folder}/read`),
    async () => {
      const { findProjects, inMemory } = await import('../src');
      const { projects } = await findProjects(inMemory({ 'go.mod': 'module example.test/a\n' }));
      expect(projects).toHaveLength(1);
      await expect(findProjects(inMemory({ 'Cargo.toml': '' }))).rejects.toThrow('was loaded');
    },
  ));
