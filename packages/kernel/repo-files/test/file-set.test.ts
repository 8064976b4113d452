import { err, ok } from '@codegenie/errors';
import type { FileReader } from '@codegenie/probe-contract';
import { makeFolder, writeFiles } from '@codegenie/testing';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { compileRoles, createFileSet, listWorkTree, type Listing } from '../src';
import { NO_REPOSITORY } from './listings';

const unlessRoot = process.getuid?.() === 0 ? test.skip : test;

/** A folder whose runs share their memos. */
function setUp(tree: Record<string, string>) {
  const root = makeFolder(tree);
  const stored = new Map<string, Buffer>();
  const memos = {
    read: (name: string) => stored.get(name),
    write: (name: string, body: Uint8Array | (() => Iterable<string>)) => {
      stored.set(name, Buffer.from(typeof body === 'function' ? [...body()].join('') : body));
      return Promise.resolve();
    },
  };
  const list = () => listWorkTree(root, { git: NO_REPOSITORY });
  async function run(
    declared: string[],
    {
      listing,
      ...options
    }: {
      listing?: Listing;
      codeDigest?: string;
      rememberParses?: boolean;
      checkDeadline?: () => void;
    } = {},
  ) {
    const fileSet = createFileSet(listing ?? (await list()), { memos });
    const inputs = await fileSet.select(declared);
    const view = await fileSet.open(inputs, {
      probeName: 'p',
      codeDigest: 'code',
      rememberParses: true,
      checkDeadline: jest.fn(),
      ...options,
    });
    await fileSet.save();
    return { fileSet, inputs, files: view.files, close: () => view.close() };
  }
  return { root, stored, list, run };
}

describe('declared inputs', () => {
  test.each([
    ['an edit of the same size', { 'a.js': '2' }, true],
    ['a new file', { 'b.js': '' }, true],
    ['a new name', { 'b.md': '' }, true],
    ['an edit where only names count', { 'a.md': '2' }, false],
    ['a negated file', { 'skip.js': '', 'skip.md': '' }, false],
    ['an undeclared file', { 'a.txt': '' }, false],
  ])('after %s %j, the digest has changed: %s', async (_, edit, hasChanged) => {
    const { root, run } = setUp({ 'a.js': '1', 'a.md': '1' });
    const digest = async () =>
      (await run(['*.js', '!skip.js', 'names:*.md', '!names:skip.md'])).inputs.digest;
    const before = await digest();
    writeFiles(root, edit);
    expect((await digest()) !== before).toBe(hasChanged);
  });

  test.each([
    ['git:head', { gitCommit: 'a'.repeat(40) }],
    ['listing:report', { warnings: [] }],
  ])('%s counts only where it is declared', async (input, change) => {
    const { list, run } = setUp({});
    const listing = await list();
    const digests = async (declared: string[]) =>
      new Set([
        (await run(declared, { listing })).inputs.digest,
        (await run(declared, { listing: { ...listing, ...change } })).inputs.digest,
      ]);
    expect([(await digests([input])).size, (await digests([])).size]).toEqual([2, 1]);
  });

  test('can be listed and read, and nothing else can', async () => {
    const { files } = await setUp({ 'a.js': '\uFEFFa\r\n', 'vendor/b.md': '' }).run([
      '*.js',
      'names:**',
    ]);
    expect([files.list(), files.list('**/*.md')]).toEqual([
      ['a.js', 'vendor/b.md'],
      ['vendor/b.md'],
    ]);
    expect([files.has('a.js'), files.has('b.js'), files.roleOf('vendor/b.md')]).toEqual([
      true,
      false,
      'vendored',
    ]);
    expect(await files.text('./a.js')).toEqual(ok('a\n'));
    const refused = { code: 'INPUT_NOT_DECLARED' };
    for (const path of ['vendor/b.md', 'absent.js', '../a.js']) {
      await expect(files.read(path)).rejects.toMatchObject(refused);
      await expect(files.parse(path, { id: 'r', parse: () => ok(1) })).rejects.toMatchObject(
        refused,
      );
    }
    expect(() => files.listingReport()).toThrow('did not declare');
  });

  test('cannot be read past the deadline', async () => {
    const checkDeadline = () => {
      throw new Error('late');
    };
    await expect(
      (await setUp({ a: '' }).run(['a'], { checkDeadline })).files.read('a'),
    ).rejects.toThrow('late');
  });

  test('are counted by what became of them', async () => {
    const { root, run } = setUp({ good: '', bad: '', large: '', unread: '' });
    fs.truncateSync(`${root}/large`, 64 * 2 ** 20 + 1);
    const { files, close } = await run(['*', 'listing:report']);
    await files.read('good');
    expect(
      await files.parse('bad', { id: 'r', parse: () => err({ code: 'BAD', message: 'm' }) }),
    ).toEqual(err({ code: 'BAD', message: 'm', file: 'bad' }));
    expect(await files.text('large')).toMatchObject({
      problem: { code: 'FILE_TOO_LARGE', file: 'large' },
    });
    expect(files.listingReport().gaps).toEqual([{ file: 'large', reason: 'too_large' }]);
    expect((await close()).counts).toEqual({
      matched: 4,
      parsed: 1,
      failed: 1,
      tooLarge: 1,
      unreadable: [],
    });
  });

  unlessRoot('that may not be read cost one problem', async () => {
    const { root, run } = setUp({ a: '' });
    fs.chmodSync(`${root}/a`, 0);
    const { files, close } = await run(['a']);
    expect(await files.read('a')).toMatchObject({ problem: { code: 'FILE_UNREADABLE' } });
    expect((await close()).counts).toMatchObject({ failed: 1, unreadable: ['a'] });
  });

  test('are parsed as they were fingerprinted, or else named as changed', async () => {
    const { root, run } = setUp({ large: 'x'.repeat(2 ** 20), small: '1' });
    const { files, close } = await run(['*']);
    writeFiles(root, { large: '2', small: '2' });
    const reader = { id: 'text', parse: (bytes) => ok(Buffer.from(bytes).toString()) };
    expect(await files.parse('small', reader)).toEqual(ok('1'));
    expect(await files.parse('large', reader)).toEqual(ok('2'));
    expect((await close()).changed).toEqual(['large']);
  });

  test('that change during a run are named, and keyed afresh', async () => {
    const { root, run } = setUp({ edited: '1', deleted: '1', same: '1' });
    const { fileSet, inputs, files, close } = await run(['*']);
    writeFiles(root, { edited: '2' });
    fs.rmSync(`${root}/deleted`);
    for (const path of files.list()) await files.read(path);
    expect((await close()).changed).toEqual(['deleted', 'edited']);
    const { digest } = await fileSet.select(['*']);
    expect([digest === inputs.digest, digest]).toEqual([false, (await run(['*'])).inputs.digest]);
  });
});

describe('follow', () => {
  test.each([
    [{ other: '' }, true],
    [{ base: '2' }, false],
    [{ absent: '' }, false],
  ])('records a file or its absence, and after %j they are unchanged: %s', async (edit, isSame) => {
    const { root, run } = setUp({ main: '', base: '1' });
    const { files, close } = await run(['main']);
    expect(
      await Promise.all(['main', 'sub/../base', 'absent'].map((path) => files.follow(path))),
    ).toEqual([true, true, false]);
    expect([await files.text('base'), await files.text('absent')]).toMatchObject([
      ok('1'),
      { problem: { code: 'FILE_MISSING' } },
    ]);
    const { followed } = await close();
    writeFiles(root, edit);
    expect(await (await run([])).fileSet.areUnchanged(followed)).toBe(isSame);
  });

  test('reaches nothing outside the listing, and records no credential', async () => {
    const { root, run } = setUp({ '.gitignore': '.env', '.env': '' });
    const outside = makeFolder({ a: '' });
    fs.symlinkSync(outside, `${root}/link`);
    const { files, close } = await run([]);
    for (const path of [
      `${outside}/a`,
      `../${outside.split('/').pop()}/a`,
      'link/a',
      '.env',
      'https://u:hidden@example.test/a',
    ])
      expect(await files.follow(path)).toBe(false);
    expect(JSON.stringify(await close())).not.toContain('hidden');
  });
});

describe('the stat memo', () => {
  /** Lists as if `ms` had passed since the file was last touched. */
  async function listAfter(list: () => Promise<Listing>, ms: number) {
    const { root, files } = await list();
    const touchedAt = Math.max(
      ...files
        .map(({ path }) => fs.statSync(`${root}/${path}`))
        .flatMap((stats) => [stats.ctimeMs, stats.mtimeMs]),
    );
    const clock = jest.spyOn(Date, 'now').mockReturnValue(touchedAt + ms);
    return list().finally(() => clock.mockRestore());
  }

  test.each([
    [1900, false],
    [2100, true],
  ])('trusts a file that is %d ms old: %s', async (age, isTrusted) => {
    const { root, list, run } = setUp({ a: '1', é: '1' });
    const listing = await listAfter(list, age);
    const first = await run(['é'], { listing });
    // The same listing again is an edit that left size and times as they were.
    writeFiles(root, { é: '2' });
    expect((await run(['é'], { listing })).inputs.digest === first.inputs.digest).toBe(isTrusted);
  });

  test('is not fooled by an edit of the same size with its mtime put back', async () => {
    const { root, list, run } = setUp({ a: '>=18' });
    fs.utimesSync(`${root}/a`, 1, 1);
    const first = await run(['a'], { listing: await listAfter(list, 3000) });
    const changedAt = () => fs.statSync(`${root}/a`).ctimeMs;
    for (const before = changedAt(); changedAt() === before; await sleep(5)) {
      writeFiles(root, { a: '>=22' });
      fs.utimesSync(`${root}/a`, 1, 1);
    }
    expect((await run(['a'])).inputs.digest).not.toBe(first.inputs.digest);
  });
});

describe('the parse memo', () => {
  function parsing(tree: Record<string, string>) {
    const folder = setUp(tree);
    async function parsedNow(reader: Partial<FileReader<string>> = {}, options = {}) {
      const parsed: string[] = [];
      const parse = (bytes: Uint8Array) =>
        ok(parsed[parsed.push(Buffer.from(bytes).toString()) - 1]);
      const { files, close } = await folder.run(['*'], options);
      for (const path of files.list())
        expect(await files.parse(path, { id: 'r', parse, ...reader })).toEqual(
          await files.text(path),
        );
      await close();
      return parsed;
    }
    return { ...folder, parsedNow };
  }

  test('makes one edit cost one parse, and drops what is no longer used', async () => {
    const { root, parsedNow } = parsing({ a: 'a\t\n', b: 'b', copy: 'a\t\n' });
    expect([await parsedNow(), await parsedNow()]).toEqual([['a\t\n', 'b'], []]);
    for (const b of ['edited', 'b']) {
      writeFiles(root, { b });
      expect(await parsedNow()).toEqual([b]);
    }
  });

  test.each([
    [{ id: 'other' }, {}],
    [{ dialect: 'tsx' }, {}],
    [{}, { codeDigest: 'other' }],
    [{}, { rememberParses: false }],
  ])('parses again for %j %j', async (reader, options) => {
    const { parsedNow } = parsing({ a: 'a' });
    await parsedNow();
    expect(await parsedNow(reader, options)).toEqual(['a']);
  });

  test.each<[string, FileReader<unknown>['parse'], object]>([
    ['a credential', () => ok('TOKEN=hidden'), ok('TOKEN=***')],
    ['a secret-shaped key', () => ok({ token: 'hidden' }), { problem: { code: 'SECRET_FIELD' } }],
    ['a crash', () => Promise.reject(new Error('hidden')), { problem: { code: 'READER_FAILED' } }],
  ])('keeps nothing of %s', async (_, parse, result) => {
    const { stored, run } = setUp({ a: '' });
    const { files, close } = await run(['a']);
    expect(await files.parse('a', { id: 'r', parse })).toMatchObject(result);
    await close();
    expect([...stored.values()].join()).not.toContain('hidden');
  });
});

describe('roles', () => {
  test.each([
    ['src/examples.ts', 'main'],
    ['test/a.ts', 'main'],
    ['src/main/java/com/example/demo/A.java', 'main'],
    ['Examples/a/b', 'example'],
    ['playground/src/main/java/A.java', 'example'],
    ['a/__fixtures__/vendor/b', 'fixture'],
    ['examples/testdata/a', 'fixture'],
    ['src/test/resources/a', 'fixture'],
    ['a/src/testFixtures/java/b/Helper.java', 'main'],
    ['a/src/testFixtures/resources/b', 'fixture'],
    ['src/__tests__/package.json', 'fixture'],
    ['test/install/tiny/yarn.lock', 'fixture'],
    ['tests/e2e/package.json', 'main'],
    ['test/errors/no-name/input.js', 'fixture'],
    ['test/unit/input.js', 'main'],
    ['src/forms/text/input.js', 'main'],
    ['src/__tests__/graph/syntax-error.mjs', 'fixture'],
    ['src/__tests__/syntax-error.test.js', 'main'],
    ['src/syntax-error.js', 'main'],
    ['benchmarks/routers/package-lock.json', 'example'],
    ['benchmarks/routers/deno.json', 'example'],
    ['benchmarks/routers/run.js', 'main'],
    ['src/__tests__/a.test.ts', 'main'],
    ['third_party/a/fixtures/b', 'vendored'],
  ])('%s is %s', (path, role) => {
    expect(compileRoles({})(path)).toBe(role);
  });

  test('do not carry over to a path that only starts alike', () => {
    const paths = ['vendor/a/b', 'vendor/c', 'vendor.js', 'vendor/d', 'vendors/e'];
    expect(paths.map(compileRoles({})).join()).toBe('vendored,vendored,main,vendored,main');
  });

  test('settings come before folder names, and main before the rest', () => {
    const roleOf = compileRoles({ fixture: ['cases/', 'examples/'], main: ['examples/app'] });
    expect(['a/cases/b', 'examples/b', 'examples/app/b', 'vendor/b'].map(roleOf)).toEqual([
      'fixture',
      'fixture',
      'main',
      'vendored',
    ]);
  });

  test('a path of any depth has one', () => {
    expect(compileRoles({})(`vendor/${'a/'.repeat(100_000)}b`)).toBe('vendored');
  });
});

describe('a snapshot', () => {
  const open = async (root) => createFileSet(await listWorkTree(root, { git: NO_REPOSITORY }));

  test.each([
    [{ unread: '2' }, true],
    [{ read: '2' }, false],
    [{ added: '' }, false],
  ])('after %j still matches: %s', async (edit, matches) => {
    const root = makeFolder({ read: '1', unread: '1' });
    const files = await open(root);
    await files.select(['read']);
    writeFiles(root, edit);
    expect(await (await open(root)).matches(files.snapshot())).toBe(matches);
  });

  test('is not taken of a run in which a file changed', async () => {
    const root = makeFolder({ a: '1' });
    const files = await open(root);
    const view = await files.open(await files.select(['a']), {
      probeName: 'p',
      codeDigest: '',
      checkDeadline() {},
    });
    writeFiles(root, { a: '2' });
    await view.files.read('a');
    expect(files.snapshot()).toBeUndefined();
  });
});
