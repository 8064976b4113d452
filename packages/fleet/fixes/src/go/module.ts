// What the recipe reads of a go.mod, and of the modules beside it.
import { goMod, type GoMod } from '@codegenie/lockfiles/go/go-mod';
import { posix } from 'node:path';
import type { Files } from '../files';
import { isBelow } from '../paths';

export async function moduleAt(files: Files, file: string): Promise<GoMod | undefined> {
  const parsed = await goMod.parse(files.read(file));
  return parsed.ok ? parsed.value : undefined;
}

/** The folders that its `replace` directives point at. */
async function replacementsOf(files: Files, file: string): Promise<string[]> {
  const { replacements = [] } = (await moduleAt(files, file)) ?? {};
  return replacements
    .filter(({ targetVersion }) => targetVersion === null)
    .map(({ target }) => posix.join(posix.dirname(file), target, '.'));
}

/** All that decides which modules are needed. Go reads the sources only for their imports. */
export async function inputsOf(files: Files, file: string): Promise<string[]> {
  const folders = [posix.dirname(file), ...(await replacementsOf(files, file))];
  return files
    .list('**/go.mod', '**/go.sum', '**/*.go')
    .filter((path) => folders.some((folder) => isBelow(folder, path)));
}

export async function notesOn(file: string, before: Files, after: Files): Promise<string[]> {
  const notes: string[] = [];
  const old = (await moduleAt(before, file))?.go?.value;
  const now = (await moduleAt(after, file))?.go?.value;
  if (now !== undefined && now !== old) {
    const work = after.list('**/go.work').find((one) => isBelow(posix.dirname(one), file));
    const more = work ? ` Run "go work use" to raise it in ${work} too.` : '';
    notes.push(`${file} now asks for Go ${now}${old ? `, and not ${old}` : ''}.${more}`);
  }
  for (const other of after.list('**/go.mod')) {
    const isUser = (await replacementsOf(after, other)).includes(posix.dirname(file));
    if (isUser && after.read(other).equals(before.read(other)))
      notes.push(`${other} builds with ${file}, and has not changed. Run "go mod tidy" there.`);
  }
  return notes;
}
