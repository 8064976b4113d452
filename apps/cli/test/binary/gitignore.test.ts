import { makeFolder, makeRepository } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { eventsOf } from '../fake-host';
import { codegenie, read } from './codegenie';

async function gather(root: string, ...flags: string[]) {
  const { status, stderr } = await codegenie(['gather', root, ...flags]);
  expect(status).toBe(0);
  return eventsOf(stderr);
}

test.each([
  ['', '.codegenie/\n'],
  ['dist', '\n.codegenie/\n'],
  ['dist\r\n', '.codegenie/\r\n'],
  ['# .codegenie/\n', '.codegenie/\n'],
  ['.codegenie-old/\n', '.codegenie/\n'],
  ['/.codegenie\n', ''],
  ['\uFEFF.codegenie/\n', ''],
  ['.codegenie/*\n!.codegenie/config.yaml\n', ''],
])(
  '--auto-gitignore adds to %j exactly %j, once, and the next run is cached',
  async (before, added) => {
    const root = makeRepository({ '.gitignore': before });
    await gather(root, '--auto-gitignore');
    expect(await gather(root, '--auto-gitignore')).not.toContain('probe.start');
    expect(read(root, '.gitignore')).toBe(before + added);
  },
);

test('away from a terminal it is only logged, and with --no-gitignore or --out not even that', async () => {
  const root = makeRepository({ '.gitignore': 'dist\n' });
  expect(await gather(root)).toContain('gitignore.missing_entry');
  expect(await gather(root, '--no-gitignore')).not.toContain('gitignore.missing_entry');
  expect(await gather(root, '--out', makeFolder(), '--auto-gitignore')).not.toContain(
    'gitignore.missing_entry',
  );
  expect(read(root, '.gitignore')).toBe('dist\n');
});

test('no .gitignore is made, and a link in its place is a warning', async () => {
  const root = makeRepository();
  const outside = makeFolder({ mine: 'untouched' });
  await gather(root, '--auto-gitignore');
  expect(fs.existsSync(join(root, '.gitignore'))).toBe(false);
  fs.symlinkSync(join(outside, 'mine'), join(root, '.gitignore'));
  expect(await gather(root, '--auto-gitignore')).toContain('gitignore.append.failed');
  expect(read(outside, 'mine')).toBe('untouched');
});
