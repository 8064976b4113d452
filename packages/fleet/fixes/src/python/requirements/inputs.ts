// The files that a requirements file is read with, and the indexes that they name.
import { posix } from 'node:path';
import type { Files } from '../../files';
import { withoutLogin } from '../../user/logins';
import { PYPI, type Indexes, type PythonSettings } from '../settings';

const INCLUDE = /^\s*(?:-r|-c|--requirement|--constraint)[\s=]*["']?([^\s"']+)/gm;

/** These files and all that they include. One that is not in the repository is listed too. */
export function withIncludes(roots: readonly string[], files: Files): string[] {
  const found = new Set(roots);
  for (const file of found) {
    const text = files.has(file) ? files.text(file).replaceAll('\\\n', '') : '';
    for (const [, path = ''] of text.matchAll(INCLUDE))
      found.add(/^\/|:/.test(path) ? path : posix.join(posix.dirname(file), path));
  }
  return [...found];
}

/** What `text` names comes before the user's settings, as it does for pip. */
export function indexesFor(text: string, { uv, pip }: PythonSettings): Indexes & { main: string } {
  const named = (option: string): string[] =>
    Array.from(text.matchAll(new RegExp(`^\\s*(?:${option})[ =]+(\\S+)`, 'gm')), ([, url = '']) =>
      withoutLogin(url),
    );
  return {
    main: named('-i|--index-url')[0] ?? uv.main ?? pip.main ?? PYPI,
    extra: [...new Set([...named('--extra-index-url'), ...uv.extra, ...pip.extra])],
  };
}
