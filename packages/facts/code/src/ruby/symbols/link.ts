// Where a `require` leads. The load path is set at run time, so its usual folders stand in for it.
import { posix } from 'node:path';
import type { Outline, Sources } from '../../language';
import { inRepository, NOT_FOUND, outside, type Resolution } from '../../resolution';
import { isOwn } from '../../roles';
import type { Linker } from '../../symbols/symbol-language';
import { endingFinder } from '../../symbols/path-endings';

const LOAD_PATH = /(?:^|(?:^|\/)(?:lib|test|spec|app\/\w+)\/)$/;

export function prepare({ files }: Sources<Outline>): Linker {
  const endingIn = endingFinder(files.list('**/*.rb'));
  // A gem that is vendored, or a test's input, has a `lib` too.
  const isOnLoadPath = (folder: string): boolean =>
    LOAD_PATH.test(folder) && isOwn(files.roleOf(`${folder}_`));

  function resolve(file: string, specifier: string): Resolution {
    const name = specifier.endsWith('.rb') ? specifier : `${specifier}.rb`;
    if (/^\.{0,2}\//.test(specifier)) {
      const path = posix.join(posix.dirname(file), name);
      return files.has(path) ? inRepository(path) : NOT_FOUND;
    }
    const found = endingIn(name, file).find((path) => isOnLoadPath(path.slice(0, -name.length)));
    return found === undefined ? outside(specifier.replace(/\/.*/, '')) : inRepository(found);
  }

  return { link: (file, specifiers) => specifiers.map((one) => resolve(file, one)) };
}
