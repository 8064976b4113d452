import { makeFolder } from '@codegenie/testing';
import { join } from 'node:path';
import { foldersUpToTop } from '../src';

test('gives the folders above one, up to the top of its work tree', () => {
  const top = makeFolder({ '.git': 'gitdir: elsewhere', 'a/b/c': '' });
  expect(foldersUpToTop(join(top, 'a/b'))).toEqual([join(top, 'a'), top]);
  expect(foldersUpToTop(top)).toEqual([]);
  expect(foldersUpToTop(makeFolder())).toEqual([]);
});
