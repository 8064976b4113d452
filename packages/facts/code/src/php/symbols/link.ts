// Where a `require` or an `include` leads: beside the file, or else somewhere on the include path.
import { posix } from 'node:path';
import type { Outline, Sources } from '../../language';
import { inRepository } from '../../resolution';
import type { Linker } from '../../symbols/symbol-language';
import { endingFinder } from '../../symbols/path-endings';

export function prepare({ files, shared }: Sources<Outline>): Linker {
  const endingIn = endingFinder(shared.keys());
  return {
    link: (file, specifiers) =>
      specifiers.map((specifier) => {
        const beside = posix.join(posix.dirname(file), specifier);
        if (files.has(beside)) return inRepository(beside);
        return inRepository(specifier.startsWith('.') ? undefined : endingIn(specifier, file)[0]);
      }),
  };
}
