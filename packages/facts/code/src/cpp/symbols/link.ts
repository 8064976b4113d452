// Where an `#include` leads. The build's search path is not known, so the nearest file that fits is taken.
import { posix } from 'node:path';
import type { Outline, Sources } from '../../language';
import { inRepository, NOT_FOUND, outside, type Resolution } from '../../resolution';
import type { Linker } from '../../symbols/symbol-language';
import { endingFinder } from '../../symbols/path-endings';

const ON_SEARCH_PATH = /(?:^|(?:^|\/)(?:inc(?:lude)?|src)\/)$/;

export function prepare({ files }: Sources<Outline>): Linker {
  const endingIn = endingFinder(files.list());

  /** A system header's specifier keeps its angle brackets. */
  function resolve(file: string, specifier: string): Resolution {
    const isSystem = specifier.startsWith('<');
    const path = isSystem ? specifier.slice(1, -1) : specifier;
    const beside = posix.join(posix.dirname(file), path);
    if (!isSystem && files.has(beside)) return inRepository(beside);
    // `<time.h>` is not the repository's `util/time.h`.
    const fits = (found: string): boolean =>
      !isSystem || path.includes('/') || ON_SEARCH_PATH.test(found.slice(0, -path.length));
    const target = endingIn(path.replace(/^(?:\.\.?\/)+/, ''), file).find(
      (one) => one !== file && fits(one),
    );
    if (target !== undefined) return inRepository(target);
    return isSystem || /^\w.*\//.test(path) ? outside(path.replace(/\/.*/, '')) : NOT_FOUND;
  }

  return { link: (file, specifiers) => specifiers.map((one) => resolve(file, one)) };
}
