import { makeFolder } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { cli } from './fake-host';

const FILES = { 'package.json': '{ "name": "shop" }' };

test('writes a page that others may read, and says where', async () => {
  const file = join(makeFolder(), 'new/shop.html');
  const argv = ['report', '-C', makeFolder(FILES), '-o', file];
  expect((await cli(argv)).stdout).toContain(`Wrote ${file}`);
  expect(fs.readFileSync(file, 'utf8')).toContain('<h1>shop</h1>');
  const { stdout } = await cli([...argv, '--json', '--title', 'Our shop']);
  const { size, mode } = fs.statSync(file);
  expect([JSON.parse(stdout), mode & 0o777]).toEqual([
    { format_version: 1, gaps: [], file, bytes: size },
    0o644,
  ]);
  expect(fs.readFileSync(file, 'utf8')).toContain('<h1>Our shop</h1>');
});

test("refuses an empty path, a folder and the repository's links, but not the user's own", async () => {
  const root = makeFolder(FILES);
  const elsewhere = makeFolder();
  const own = makeFolder();
  fs.symlinkSync(join(elsewhere, 'a.html'), join(root, 'link.html'));
  for (const folder of [root, own]) fs.symlinkSync(elsewhere, join(folder, 'out'));
  const status = async (output) => (await cli(['report', '-C', root, '-o', output])).status;
  expect([await status(''), await status(elsewhere)]).toEqual([1, 1]);
  expect([await status(join(root, 'link.html')), await status(join(root, 'out/a.html'))]).toEqual([
    5, 5,
  ]);
  expect([await status(join(own, 'out/b.html')), fs.readdirSync(elsewhere)]).toEqual([
    0,
    ['b.html'],
  ]);
});
