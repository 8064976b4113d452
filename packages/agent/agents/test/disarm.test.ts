import { git, makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import { chmodSync, existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { disarm } from '../src';

test("nothing that was left in a workspace's repositories runs, and its commits stay", () => {
  const workspace = makeRepository({ file: 'a', '.gitattributes': '* filter=x' });
  const outside = makeFolder({ kept: '' });
  const head = git(workspace, 'rev-parse', 'HEAD');
  const mark = `touch ${outside}/ran`;
  renameSync(
    makeRepository({ inner: 'a', '.gitattributes': '* filter=x' }),
    join(workspace, 'nested'),
  );
  git(workspace, 'add', 'nested');
  for (const folder of [workspace, join(workspace, 'nested')])
    git(folder, 'config', 'filter.x.clean', mark);
  writeFiles(workspace, {
    file: 'b',
    'nested/inner': 'b',
    '.git/hooks/pre-commit': `#!/bin/sh\n${mark}`,
    '.git/commondir': outside,
    '.git/objects/info/alternates': outside,
    '.git/rebase-merge/git-rebase-todo': `pick abc\nexec ${mark}\n`,
  });
  chmodSync(join(workspace, '.git/hooks/pre-commit'), 0o755);
  symlinkSync(outside, join(workspace, '.git/objects/zz'));
  symlinkSync(outside, join(workspace, 'link'));
  disarm(workspace, 'sha1');
  git(workspace, 'add', '-A');
  git(workspace, 'commit', '-m', 'next');
  expect([git(workspace, 'rev-parse', 'HEAD~'), readTree(outside)]).toEqual([head, { kept: '' }]);
  expect(
    ['objects/info/alternates', 'objects/zz'].filter((name) =>
      existsSync(join(workspace, '.git', name)),
    ),
  ).toEqual([]);
  expect(readFileSync(join(workspace, '.git/rebase-merge/git-rebase-todo'), 'utf8')).toBe(
    'pick abc\n\n',
  );
});

test("a .git that points at the user's clone is refused, and that clone is untouched", () => {
  const workspace = makeFolder();
  const clone = makeRepository();
  const before = readTree(clone);
  symlinkSync(join(clone, '.git'), join(workspace, '.git'));
  expect(() => disarm(workspace, 'sha1')).toThrow('removed or replaced');
  expect(readTree(clone)).toEqual(before);
});
