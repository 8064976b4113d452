import { makeFolder, readTree, thrownBy } from '@codegenie/testing';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import {
  appendToFile,
  isExecutable,
  isInside,
  kindOf,
  listFolder,
  makeScratchFolder,
  OwnedFolder,
  prepareParent,
  readFile,
  realPathOf,
  signatureOf,
  signWritten,
  writeFileAtomically,
} from '../src';

const modeOf = (path: string) => fs.statSync(path).mode & 0o777;
const owned = (path: string, fileMode?: number) =>
  new OwnedFolder(path, { names: ['index', 'raw'], proof: 'index', fileMode });
const unlessRoot = process.getuid?.() === 0 ? test.skip : test;

describe('reading', () => {
  const root = makeFolder({ four: '1234', five: '12345', 'folder/a': '' });
  fs.symlinkSync('four', `${root}/link`);
  execFileSync('mkfifo', [`${root}/fifo`]);

  test.each([
    ['five', 'file', 'too_large'],
    ['link', 'link', 'link'],
    ['folder', 'folder', 'not_a_file'],
    ['fifo', 'other', 'not_a_file'],
    ['absent', 'missing', 'missing'],
    ['four/below', 'missing', 'missing'],
  ])('%s is of kind %s, and reads as %s', (name, kind, problem) => {
    expect(kindOf(`${root}/${name}`)).toBe(kind);
    expect(readFile(`${root}/${name}`, 4)).toEqual({ ok: false, problem });
  });

  test('reads a file of exactly the limit', () => {
    expect(readFile(`${root}/four`, 4)).toEqual({ ok: true, value: Buffer.from('1234') });
  });

  test('lists a folder in order, without following links', () => {
    const listed = listFolder(root)?.map(({ name, kind }) => `${name} ${kind}`);
    expect(listed).toEqual(['fifo other', 'five file', 'folder folder', 'four file', 'link link']);
    expect(listFolder(`${root}/four`)).toBeUndefined();
  });

  test('tells paths apart', () => {
    expect([isInside('/a', '/a'), isInside('/', '/a'), isInside('/a', '/ab')]).toEqual([
      true,
      true,
      false,
    ]);
    expect([process.execPath, `${root}/four`, root].map(isExecutable)).toEqual([
      true,
      false,
      false,
    ]);
    expect([`${root}/link`, `${root}/absent`].map(realPathOf)).toEqual([`${root}/four`, undefined]);
  });
});

describe('writing', () => {
  test('replaces a file whole and leaves nothing else', () => {
    const root = makeFolder({ a: 'old' });
    const before = signatureOf(`${root}/a`);
    writeFileAtomically(`${root}/a`, 'new');
    expect(signatureOf(`${root}/a`)).not.toBe(before);
    fs.chmodSync(`${root}/a`, 0o644);
    appendToFile(`${root}/a`, 'er');
    expect([readTree(root), modeOf(`${root}/a`)]).toEqual([{ a: 'newer' }, 0o644]);
  });

  test.each([
    [0o000, 0o600, 0o700],
    [0o277, 0o600, 0o700],
    [0o077, 0o640, 0o750],
  ])('under umask %d, files get %d and folders %d', (umask, fileMode, folderMode) => {
    const root = makeFolder();
    const previous = process.umask(umask);
    try {
      const folder = owned(`${root}/a/b`, fileMode);
      folder.prepare();
      folder.write('raw/x', '');
    } finally {
      process.umask(previous);
    }
    const modes = ['a', 'a/b', 'a/b/raw', 'a/b/raw/x'].map((name) => modeOf(`${root}/${name}`));
    expect(modes).toEqual([folderMode, folderMode, folderMode, fileMode]);
  });

  const parent = { fileMode: 0o600, intent: 'create' } as const;
  test.each<[string, string, (root: string) => unknown]>([
    ['writeFileAtomically', 'file', (root) => writeFileAtomically(`${root}/raw`, 'x')],
    ['appendToFile', 'file', (root) => appendToFile(`${root}/raw`, 'x')],
    ['append', 'file', (root) => owned(root).append('raw', 'x')],
    ['write', 'absent', (root) => owned(root).write('raw', 'x')],
    ['a write below it', '.', (root) => owned(root).write('raw/file', 'x')],
    ['clearWayFor', '.', (root) => owned(root).clearWayFor('raw/file/x')],
    ['prepare at it', '.', (root) => owned(`${root}/raw`).prepare()],
    ['prepare above it', '.', (root) => owned(root).prepare()],
    ['inspect', 'file', (root) => owned(root).inspect()],
    [
      'prepareParent',
      '.',
      (root) => prepareParent(`${root}/raw/out`, { ...parent, untrustedRoot: root }),
    ],
  ])('%s refuses a link', (_, target, write) => {
    const root = makeFolder();
    const outside = makeFolder({ file: 'kept' });
    fs.symlinkSync(`${outside}/${target}`, `${root}/raw`);
    expect(thrownBy(() => write(root))).toMatchObject({ code: 'OUTPUT_IS_LINK', exitCode: 5 });
    expect([fs.readdirSync(outside), readTree(outside)]).toEqual([['file'], { file: 'kept' }]);
  });

  test("prepareParent passes the user's own links, and does no more than it was asked", () => {
    const root = makeFolder();
    const real = makeFolder();
    fs.symlinkSync(real, `${root}/link`);
    const prepare = (intent: 'check' | 'create' | 'own') =>
      prepareParent(`${root}/link/out`, { ...parent, untrustedRoot: makeFolder(), intent });
    prepare('check');
    expect(kindOf(`${real}/out`)).toBe('missing');
    prepare('create');
    fs.chmodSync(`${real}/out`, 0o755);
    prepare('create');
    expect(modeOf(`${real}/out`)).toBe(0o755);
    prepare('own');
    expect(modeOf(`${real}/out`)).toBe(0o700);
  });

  test.each([
    ['raw', 'a folder is in the way'],
    ['raw/x/below', 'a file is in the way'],
  ])('a batch that cannot write %s changes nothing', (name, reason) => {
    const before = { index: 'old', 'raw/x': 'old' };
    const root = makeFolder(before);
    const error = thrownBy(() =>
      owned(root).writeAll([
        ['index', 'new'],
        [name, 'new'],
      ]),
    );
    expect(error).toMatchObject({
      code: 'OUTPUT_NOT_WRITABLE',
      message: expect.stringContaining(reason),
    });
    expect(readTree(root)).toEqual(before);
  });

  unlessRoot('a read-only folder suggests --out', () => {
    const root = makeFolder();
    fs.chmodSync(root, 0o500);
    expect(thrownBy(() => owned(`${root}/out`).prepare())).toMatchObject({
      code: 'OUTPUT_NOT_WRITABLE',
      hint: expect.stringContaining('--out'),
    });
  });
});

describe('an owned folder', () => {
  test('puts modes back and hides itself from git', () => {
    const root = makeFolder({ 'raw/x': '', '.gitignore': 'other' });
    fs.chmodSync(`${root}/raw`, 0o777);
    fs.chmodSync(`${root}/raw/x`, 0o666);
    owned(root).prepare();
    expect([modeOf(`${root}/raw`), modeOf(`${root}/raw/x`)]).toEqual([0o700, 0o600]);
    expect(readTree(root)['.gitignore']).toBe('*\n');
  });

  test.each(['notes.md', 'draft.tmp'])("is somebody else's if it holds %s and no proof", (name) => {
    const root = makeFolder({ [name]: 'mine' });
    expect(thrownBy(() => owned(root).prepare())).toMatchObject({ code: 'OUTPUT_NOT_OURS' });
    expect(readTree(root)).toEqual({ [name]: 'mine' });
    expect(owned(makeFolder({ [name]: '', index: '' })).inspect()).toBe(true);
  });

  test('is not made by inspecting it', () => {
    const path = `${makeFolder()}/out`;
    expect([owned(path).inspect(), kindOf(path)]).toEqual([false, 'missing']);
  });

  test('lists, appends, touches and removes', () => {
    const folder = owned(makeFolder({ 'raw/b': '12', 'raw/a/c': '1', 'raw/x.tmp': '' }));
    folder.append('index', 'a');
    folder.append('index', 'b');
    expect(folder.read('index')?.toString()).toBe('ab');
    fs.utimesSync(`${folder.path}/index`, 1, 1);
    folder.touch('index');
    expect(folder.entries('index')[0].modifiedMs).toBeGreaterThan(1000);
    expect(folder.entries('raw')).toMatchObject([
      { name: 'raw/a/c', bytes: 1 },
      { name: 'raw/b', bytes: 2 },
    ]);
    folder.removeIfEmpty('raw');
    folder.remove('raw/a');
    expect([folder.list('raw'), folder.signatureOf('raw/a')]).toEqual([['b'], undefined]);
  });

  test('clears only what stands in the way of a file', () => {
    const folder = owned(makeFolder({ 'index/a': '', raw: '', 'kept/a': '' }));
    for (const name of ['index', 'raw/x', 'kept/a', 'absent/a']) folder.clearWayFor(name);
    expect(readTree(folder.path)).toEqual({ 'kept/a': '' });
  });

  test('is cleared of what killed writers left each time it is prepared', () => {
    const [fresh, stale] = [0, 60_000].map((age) => `.7_${Date.now() - age}_elsewhere_a.tmp`);
    const root = makeFolder({ [fresh]: '', [`${stale}/claim`]: '', [`raw/${stale}`]: '123' });
    owned(root).prepare();
    expect(Object.keys(readTree(root))).toEqual([fresh, '.gitignore']);
  });

  test('removes temporary files unless their writer may still be at work', () => {
    const [fresh, stale] = [0, 60_000].map((age) => `.7_${Date.now() - age}_elsewhere_a.tmp`);
    const root = makeFolder({ [fresh]: '', [`raw/${stale}`]: '123', 'raw/x': '' });
    expect(owned(root).removeStrays()).toEqual([3]);
    expect(Object.keys(readTree(root))).toEqual([fresh, 'raw/x']);
  });
});

test('a scratch folder is private and can be removed', () => {
  const scratch = makeScratchFolder();
  writeFileAtomically(`${scratch.path}/a/b`, '');
  expect(modeOf(scratch.path)).toBe(0o700);
  scratch.remove();
  expect(kindOf(scratch.path)).toBe('missing');
});

test('a file that was just written is signed with an earlier time than any later write can give it', () => {
  const path = `${makeFolder({ a: 'a' })}/a`;
  const written = fs.statSync(path).mtimeMs;
  expect(signWritten(path)).toBe(signatureOf(path));
  expect(fs.statSync(path).mtimeMs).toBeLessThan(written);
  expect(signWritten(`${path}.gone`)).toBeUndefined();
});
