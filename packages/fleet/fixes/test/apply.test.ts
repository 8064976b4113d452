import { git, makeFolder, readTree, writeFiles } from '@codegenie/testing';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { applyFixes, finishInterrupted } from '../src';
import { env, makeShop, planShop } from './shop';

jest.mock('node:fs', () => ({ ...jest.requireActual('node:fs') }));
const mocked = jest.requireMock<typeof fs>('node:fs');
afterEach(() => jest.restoreAllMocks());

const status = (root: string) => git(root, 'status', '--porcelain');
const BOTH = ' M package-lock.json\n M package.json\n';

test('writes every file and keeps its mode, and a second run has nothing to do', async () => {
  const root = makeShop();
  fs.chmodSync(join(root, 'package.json'), 0o640);
  await applyFixes(await planShop(root), { env });
  expect(status(root)).toBe(BOTH);
  expect(fs.statSync(join(root, 'package.json')).mode & 0o777).toBe(0o640);
  expect(await planShop(root)).toMatchObject({ fixes: [], changes: [] });
});

test.each<[string, (text: string) => Buffer]>([
  ['a BOM and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('files saved with %s stay so', async (_, save) => {
  const { changes } = await planShop(makeShop());
  const saved = await planShop(
    makeShop(Object.fromEntries(changes.map(({ file, before }) => [file, save(String(before))]))),
  );
  expect(saved.changes.map(({ after }) => after)).toEqual(
    changes.map(({ after }) => save(String(after))),
  );
});

test('refuses to overwrite an uncommitted edit, but not for one elsewhere', async () => {
  const root = makeShop({ 'README.md': '' });
  writeFiles(root, { 'README.md': 'new', 'package.json': `${readTree(root)['package.json']}\n` });
  await expect(applyFixes(await planShop(root), { env })).rejects.toThrow(
    'uncommitted edits to package.json',
  );
  await applyFixes(await planShop(root, {}, ['ant']), { env });
  expect(status(root)).toContain('package-lock.json');
});

test('outside git, refuses only a file that has changed since the plan', async () => {
  const root = makeShop();
  fs.rmSync(join(root, '.git'), { recursive: true });
  const plan = await planShop(root);
  const before = readTree(root);
  writeFiles(root, { 'package.json': '{}' });
  await expect(applyFixes(plan, { env })).rejects.toThrow('package.json changed while');
  writeFiles(root, before);
  await applyFixes(plan, { env });
  expect(readTree(root)['package.json']).toContain('1.0.1');
});

test('a file that cannot be written changes none', async () => {
  const root = makeShop({ '.package.json.codegenie-fix/in-the-way': '' });
  await expect(applyFixes(await planShop(root), { env })).rejects.toThrow('no file was changed');
  expect(status(root)).toBe('');
});

test.each([
  { file: 'package-lock.json', finished: [], left: '' },
  { file: 'package.json', finished: ['package.json'], left: BOTH },
])(
  'a run that dies before it renames $file is settled by the next',
  async ({ file, finished, left }) => {
    const root = makeShop();
    const place = { env: { HOME: makeFolder() } };
    const plan = await planShop(root);
    const { renameSync } = jest.requireActual<typeof fs>('node:fs');
    jest.spyOn(mocked, 'renameSync').mockImplementation((from, to) => {
      if (to === join(root, file)) throw new Error('killed');
      renameSync(from, to);
    });
    await expect(applyFixes(plan, place)).rejects.toThrow('killed');
    jest.restoreAllMocks();
    expect(await finishInterrupted(root, place)).toEqual(finished);
    expect(status(root)).toBe(left);
    expect(await finishInterrupted(root, place)).toEqual([]);
  },
);
