import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { builtInProbes, onDemandProbes } from '../src';
import { memoryFiles } from './run-probe';

test('every folder with a probe.ts is registered once, under its own name', () => {
  const source = join(__dirname, '../src');
  const folders = readdirSync(source).filter((name) => existsSync(join(source, name, 'probe.ts')));
  const names = [...builtInProbes.map(({ name }) => name), ...Object.keys(onDemandProbes)];
  expect(names.map((name) => name.replaceAll('_', '-')).sort()).toEqual(folders.sort());
});

test.each(['zod', '@codegenie/lockfiles', '../src/language-detection/linguist.gen'])(
  'loads %s only when a probe has to run',
  async (heavy) => {
    await jest.isolateModulesAsync(async () => {
      jest.doMock(heavy, () => {
        throw new Error('loaded');
      });
      const { builtInProbes: probes } = await import('../src');
      await expect(Promise.all(probes.map((probe) => probe.load()))).rejects.toThrow('loaded');
    });
    jest.dontMock(heavy);
  },
);

test('the in-memory files refuse a read until the path is declared or followed', async () => {
  const { files } = memoryFiles({ 'a.js': 'a', 'b.md': 'b' }, ['**/*.js', 'names:**']);
  expect(files.list()).toEqual(['a.js', 'b.md']);
  await expect(files.text('b.md')).rejects.toThrow('not declared');
  await files.follow('b.md');
  expect(await files.text('b.md')).toEqual({ ok: true, value: 'b' });
});
