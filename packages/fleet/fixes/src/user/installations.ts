// The sandbox shows the folders on PATH. An interpreter and a tool written for it need the rest of
// their installation too, which is often in the user's home.
import { isInside, kindOf, realPathOf } from '@codegenie/safe-fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Workbench } from '../recipe';
import { textAt } from './settings';

/** Of a virtual environment, conda, a version manager, and a build of Python or Ruby. */
const MARKS = ['pyvenv.cfg', 'conda-meta', 'shims', 'lib/ruby', 'lib/pkgconfig/python3.pc'];

export function installationsOf({ env, home }: Workbench, programs: readonly string[]): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const prefixes = folders
    .flatMap((folder) => programs.flatMap((program) => realPathOf(join(folder, program)) ?? []))
    .map((path) => dirname(dirname(path)));
  const bases = prefixes.flatMap((prefix) => {
    const interpreters = /^home *= *(.+)/m.exec(textAt(prefix, 'pyvenv.cfg'))?.[1];
    return interpreters === undefined ? [] : dirname(interpreters);
  });
  return [...new Set([...prefixes, ...bases])].filter(
    (prefix) =>
      ![home, join(home, '.local')].some((own) => isInside(prefix, own)) &&
      MARKS.some((mark) => ['file', 'folder'].includes(kindOf(join(prefix, mark)))),
  );
}
