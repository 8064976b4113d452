import { CodegenieError, ok } from '@codegenie/errors';
import type { Steps } from '@codegenie/probe-contract';
import { makeFolder, writeFiles } from '@codegenie/testing';
import { createFileSet, listWorkTree } from '../src';
import { NO_REPOSITORY } from './listings';

const TEXT = { id: 'text', parse: (bytes: Uint8Array) => ok(Buffer.from(bytes).toString()) };

/** A folder whose runs share their memos. Each run gives its value and the steps that it worked out. */
function setUp(tree: Record<string, string>) {
  const root = makeFolder(tree);
  const stored = new Map<string, Buffer>();
  const shards = new Set<string>();
  const memos = {
    read: (name: string) => stored.get(name),
    write: (name: string, body: Uint8Array | (() => Iterable<string>)) => {
      stored.set(name, Buffer.from(typeof body === 'function' ? [...body()].join('') : body));
      return Promise.resolve();
    },
    remove: (names: readonly string[]) =>
      Promise.resolve(names.forEach((one) => stored.delete(one))),
  };
  const sealer = {
    holds: (digest: string) => shards.has(digest),
    seal: () => ({ rows: [...shards.add('shard')] }),
    join: () => ({}),
  };
  async function run(
    probe: (steps: Steps, worked: string[]) => Promise<unknown>,
    codeDigest = 'code',
  ) {
    const listing = await listWorkTree(root, { git: NO_REPOSITORY });
    const fileSet = createFileSet(listing, { memos, codeDigest });
    const view = await fileSet.open(await fileSet.select(['*.txt', 'names:*.md']), {
      probeName: 'p',
      codeDigest,
      rememberParses: true,
      checkDeadline: jest.fn(),
    });
    const worked: string[] = [];
    const value = await probe(view.stepsWith(sealer), worked);
    await view.close();
    await fileSet.save();
    return { value, worked };
  }
  return { root, stored, shards, run };
}

/** One step for each text file, which also reads the file that it names. */
async function eachFile(steps: Steps, worked: string[]) {
  const values = [];
  for (const path of steps.files.list('*.txt')) {
    const step = await steps.run({ name: path, paths: [path] }, async ({ files }) => {
      worked.push(path);
      const { value: other } = await files.parse(path, TEXT);
      return (await files.follow(other)) ? (await files.parse(other, TEXT)).value : null;
    });
    values.push(step.value);
  }
  return values;
}

const TREE = { 'a.txt': 'a.md', 'b.txt': 'b.md', 'a.md': 'A', 'b.md': 'B' };

test.each([
  ['nothing', {}, ['A', 'B'], []],
  ['its own file', { 'a.txt': 'b.md' }, ['B', 'B'], ['a.txt']],
  ['a file that it followed', { 'b.md': 'C' }, ['A', 'C'], ['b.txt']],
])('after a change of %s, only the steps that read it run', async (_, edit, value, worked) => {
  const { root, run } = setUp(TREE);
  expect(await run(eachFile)).toEqual({ value: ['A', 'B'], worked: ['a.txt', 'b.txt'] });
  writeFiles(root, edit);
  expect(await run(eachFile)).toEqual({ value, worked });
});

test('a new file is listed, and other code recalls nothing', async () => {
  const { root, run } = setUp(TREE);
  await run(eachFile);
  writeFiles(root, { 'c.txt': 'a.md' });
  expect((await run(eachFile)).value).toEqual(['A', 'B', 'A']);
  expect((await run(eachFile, 'other')).worked).toEqual(['a.txt', 'b.txt', 'c.txt']);
});

test('a step depends on all that the steps inside it read', async () => {
  const { root, run } = setUp(TREE);
  const nested = async (steps: Steps, worked: string[]) =>
    (await steps.run({ name: 'all' }, (inner) => (worked.push('all'), eachFile(inner, worked))))
      .value;
  await run(nested);
  expect((await run(nested)).worked).toEqual([]);
  writeFiles(root, { 'a.md': 'Z' });
  expect(await run(nested)).toEqual({ value: ['Z', 'B'], worked: ['all', 'a.txt'] });
});

test('a step runs again if it is given another value, or its shard is gone', async () => {
  const { shards, run } = setUp({});
  const sealing = (given: number) => (steps: Steps, worked: string[]) =>
    steps.run({ name: 'seal', given }, (inner) => {
      worked.push('seal');
      return Promise.resolve(inner.seal({ rows: [] }));
    });
  await run(sealing(1));
  expect((await run(sealing(1))).worked).toEqual([]);
  expect((await run(sealing(2))).worked).toEqual(['seal']);
  shards.clear();
  expect((await run(sealing(2))).worked).toEqual(['seal']);
});

test('the parses of a step that is no longer asked for are removed', async () => {
  const { stored, run } = setUp(TREE);
  const parses = () => [...stored.keys()].filter((name) => name.includes('.parses/'));
  await run(eachFile);
  expect(parses()).toHaveLength(2);
  await run((steps) => steps.run({ name: 'other' }, () => Promise.resolve(null)));
  expect(parses()).toEqual([]);
});

test('a step whose value has a secret-shaped field fails, and is not stored', async () => {
  const { stored, run } = setUp({});
  const leaking = (steps: Steps) =>
    steps.run({ name: 's' }, () => Promise.resolve({ password: 'hunter2' }));
  await expect(run(leaking)).rejects.toThrow('secret-shaped');
  expect([...stored.values()].join()).not.toContain('hunter2');
});

describe('parseAll', () => {
  /** Gives what was read of each file, or its problem, and the parcels that the reader was handed. */
  async function parseAll(run, paths: string[], { kind = 'k', fail = new Error('no') } = {}) {
    const { value, worked } = await run(async (steps: Steps, parcels: string[]) => {
      const step = await steps.run({ name: 'all', paths, given: kind }, async (inner) => {
        const files = paths.map((path) => ({ path, kind }));
        const results = await inner.parseAll(files, (parcel) => {
          parcels.push(parcel.map(({ file }) => file.path).join());
          const texts = parcel.map(({ bytes }) => Buffer.from(bytes).toString().trim());
          if (texts.includes('throw')) return Promise.reject(fail);
          return Promise.resolve(texts.map((text) => JSON.stringify(ok(`read ${text}`))));
        });
        return results.map((one) =>
          one.ok ? one.value : `${one.problem.file} ${one.problem.code}`,
        );
      });
      return step.value;
    });
    return { value, parcels: worked };
  }

  test('only files that are not remembered go to the reader, and together', async () => {
    const { root, run } = setUp({ 'a.txt': 'a', 'b.txt': 'b', 'c.md': 'c' });
    const paths = ['a.txt', 'b.txt', 'c.md', 'gone.md'];
    expect(await parseAll(run, paths)).toEqual({
      value: ['read a', 'read b', 'read c', 'gone.md FILE_MISSING'],
      parcels: ['a.txt,b.txt,c.md'],
    });
    writeFiles(root, { 'c.md': 'changed' });
    expect(await parseAll(run, paths)).toEqual({
      value: ['read a', 'read b', 'read changed', 'gone.md FILE_MISSING'],
      parcels: ['c.md'],
    });
    expect((await parseAll(run, paths, { kind: 'an\tother' })).parcels).toEqual([
      'a.txt,b.txt,c.md',
    ]);
  });

  test('a large file ends its parcel', async () => {
    const { run } = setUp({ 'a.txt': 'a', 'b.txt': `b${' '.repeat(2 ** 17)}`, 'c.txt': 'c' });
    expect(await parseAll(run, ['a.txt', 'b.txt', 'c.txt'])).toEqual({
      value: ['read a', 'read b', 'read c'],
      parcels: ['a.txt,b.txt', 'c.txt'],
    });
  });

  test('a reader that throws costs only the file that it cannot read', async () => {
    const { run } = setUp({ 'a.txt': 'a', 'b.txt': 'throw' });
    expect((await parseAll(run, ['a.txt', 'b.txt'])).value).toEqual([
      'read a',
      'b.txt READER_FAILED',
    ]);
  });

  test('a parser that is not there is no fault of a file', async () => {
    const { run } = setUp({ 'a.txt': 'throw' });
    const fail = new CodegenieError('PARSER_UNAVAILABLE', 'it is gone', 'install it');
    await expect(parseAll(run, ['a.txt'], { fail })).rejects.toBe(fail);
  });

  test('what is remembered has been sanitized', async () => {
    const { run, stored } = setUp({ 'a.txt': 'https://user:hunter2@example.com' });
    expect((await parseAll(run, ['a.txt'])).value).toEqual(['read https://***@example.com']);
    expect([...stored.values()].join()).not.toContain('hunter2');
  });
});
