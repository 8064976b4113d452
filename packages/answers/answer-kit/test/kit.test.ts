import { thrownBy } from '@codegenie/testing';
import { cite, factsOf, filesNamed, isWithin, projectFinder, reachable, section } from '../src';

const FILES = ['a-b/x', 'a.txt', 'a/b/c', 'a/d', 'a0', 'src/cart.ts'];
const knowledge = { outputs: {}, files: FILES };

test.each([
  [['a'], ['a/b/c', 'a/d']],
  [['./a/b/', 'a/b/c'], ['a/b/c']],
  [['src'], ['src/cart.ts']],
  [['.'], FILES],
])('%j names %j', (paths, files) => {
  expect(filesNamed(knowledge, paths)).toEqual(files);
});

test.each([
  ['cart.tsx', 'did you mean "src/cart.ts"?'],
  ['zzzzzzzz', expect.stringContaining('relative to the scanned folder')],
])('the unknown path %s gets a hint', (path, hint) => {
  expect(thrownBy(() => filesNamed(knowledge, [path]))).toMatchObject({ code: 'NOT_FOUND', hint });
});

test('facts are given only by a probe that succeeded', () => {
  const outputs = {
    ci: { rawArtifacts: { pipelines: [] }, errors: [] },
    docs: { rawArtifacts: {}, errors: [{ message: 'it timed out' }] },
  };
  const known = { outputs, files: [] } as never;
  expect(factsOf(known, 'ci')).toEqual({ pipelines: [] });
  expect(() => factsOf(known, 'docs')).toThrow('it timed out');
  expect(() => factsOf(known, 'ownership')).toThrow('it did not run');
});

test('a file belongs to the nearest project that is no fixture', () => {
  const projects = [
    { path: 'a', role: 'main' },
    { path: 'a/b', role: 'fixture' },
  ];
  const projectsOf = projectFinder(projects as never);
  expect(projectsOf('a/b/c')).toEqual([projects[0]]);
  expect(projectsOf('a0')).toEqual([]);
  expect(['a/d', 'a0'].map((path) => isWithin('a', path))).toEqual([true, false]);
});

test('a cycle is walked once, nearest first', () => {
  const next = { a: ['b', 'c'], b: ['d'], c: [], d: ['a'] };
  expect([...reachable(['a'], (from) => next[from])]).toEqual(['a', 'b', 'c', 'd']);
});

test('an empty section is left out, and a place has its line if one is known', () => {
  expect(section('T', [])).toEqual([]);
  expect(section('T', [[cite({ file: 'a', line: 2 }), cite({ file: 'a' })]])).toEqual([
    { title: 'T', rows: [['a:2', 'a']] },
  ]);
});
