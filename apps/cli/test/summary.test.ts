import { defineProbe, type Probe } from '@codegenie/probe-contract';
import { builtInProbes } from '@codegenie/probes';
import { makeRepository } from '@codegenie/testing';
import * as z from 'zod';
import { cli } from './fake-host';

jest.mock('@codegenie/probes', () => ({ builtInProbes: [], onDemandProbes: {} }));

function gatherWith(runs: Record<string, () => object>, flags: string[] = [], columns?: number) {
  const probes = Object.entries(runs).map(([name, run]) =>
    defineProbe({ name, schema: z.looseObject({}), run }),
  );
  (builtInProbes as Probe[]).splice(0, Infinity, ...probes);
  return cli(['gather', makeRepository(), ...flags], { columns });
}

const bad = () => Promise.reject(new Error('it broke'));
const good = () => ({ rows: Array(25).fill(0), answer: 42 });
const unsure = () => ({
  warnings: [2, 7].map((line) => ({ code: 'ODD', message: 'it is odd', file: 'a.txt', line })),
});

test('a failure and a doubt show beside the facts, and the exit code is 0', async () => {
  const { status, stdout } = await gatherWith({ bad, good, unsure });
  expect(status).toBe(0);
  expect(stdout).toMatch(/good +rows: 25, answer: 42\n/);
  expect(stdout).toMatch(/unsure +none found\n/);
  expect(stdout).toContain('bad failed: it broke\n');
  expect(stdout).toContain('unsure has medium confidence: a.txt:2: it is odd (+1 more)\n');
});

test.each([
  [{ good }, 0],
  [{ good, unsure }, 7],
  [{ good, bad }, 7],
  [{ bad }, 2],
])('--strict with %p exits %i', async (runs, status) => {
  expect((await gatherWith(runs, ['--strict'])).status).toBe(status);
});

test('--probe and --skip repeat, and take commas', async () => {
  const flags = ['--json', '--probe', 'a,b', '--probe', 'c', '--skip', 'b'];
  const { stdout } = await gatherWith({ a: good, b: good, c: good, d: good }, flags);
  expect(Object.keys(JSON.parse(stdout).probes)).toEqual(['a', 'c']);
});

test('facts are cut to the width of the screen', async () => {
  const many = () => Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`k${index}`, 1]));
  const { stdout } = await gatherWith({ many, long: () => ({ text: 'x'.repeat(99) }) }, [], 40);
  const lines = stdout.split('\n').filter((line) => line.startsWith('  '));
  expect(lines).toEqual([expect.stringMatching(/x…$/), expect.stringMatching(/\+\d+ more$/)]);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(40);
});

test.each([
  ['javascript', true],
  ['php', false],
])('with mostly %s, central JavaScript files are shown: %p', async (primary, isShown) => {
  const { stdout } = await gatherWith({
    language_detection: () => ({ language_stack: { primary, counts: {} } }),
    code_map: () => ({ languages: ['javascript'], central_files: [{ file: 'a.js' }] }),
  });
  expect(/central +a\.js/.test(stdout)).toBe(isShown);
});
