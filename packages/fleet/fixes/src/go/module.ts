// What the recipe reads of a go.mod, and of the modules beside it.
import { goMod, type GoMod } from '@codegenie/lockfiles/go/go-mod';
import { posix } from 'node:path';
import type { Files } from '../files';
import { isBelow } from '../paths';

export function moduleAt(files: Files, file: string): GoMod | undefined {
  const parsed = goMod.parse(files.read(file));
  return parsed.ok ? parsed.value : undefined;
}

/** The folders that its `replace` directives point at. */
function replacementsOf(files: Files, file: string): string[] {
  const { replacements = [] } = moduleAt(files, file) ?? {};
  return replacements
    .filter(({ targetVersion }) => targetVersion === null)
    .map(({ target }) => posix.join(posix.dirname(file), target, '.'));
}

/** All that decides which modules are needed. Go reads the sources only for their imports. */
export function inputsOf(files: Files, file: string): string[] {
  const folders = [posix.dirname(file), ...replacementsOf(files, file)];
  return files
    .list('**/go.mod', '**/go.sum', '**/*.go')
    .filter((path) => folders.some((folder) => isBelow(folder, path)));
}

export function notesOn(file: string, before: Files, after: Files): string[] {
  const notes: string[] = [];
  const old = moduleAt(before, file)?.go?.value;
  const now = moduleAt(after, file)?.go?.value;
  if (now !== undefined && now !== old) {
    const work = after.list('**/go.work').find((one) => isBelow(posix.dirname(one), file));
    const more = work ? ` Run "go work use" to raise it in ${work} too.` : '';
    notes.push(`${file} now asks for Go ${now}${old ? `, and not ${old}` : ''}.${more}`);
  }
  for (const other of after.list('**/go.mod')) {
    const isUser = replacementsOf(after, other).includes(posix.dirname(file));
    if (isUser && after.read(other).equals(before.read(other)))
      notes.push(`${other} builds with ${file}, and has not changed. Run "go mod tidy" there.`);
  }
  return notes;
}
