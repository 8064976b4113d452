// What the recipe reads of a go.mod, and of the modules beside it.
import { goMod, type GoMod } from '@codegenie/lockfiles/go/go-mod';
import { goWork } from '@codegenie/lockfiles/go/go-work';
import { posix } from 'node:path';
import { vendored } from '../declines';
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

/** The copies can be the module's own, or those of a workspace that uses it. */
export function checkNotVendored(files: Files, file: string): void {
  const own = posix.join(posix.dirname(file), 'vendor');
  if (files.has(`${own}/modules.txt`)) throw vendored(own, 'go mod vendor');
  for (const work of files.list('**/go.work')) {
    const folder = posix.dirname(work);
    const vendor = posix.join(folder, 'vendor');
    if (!files.has(`${vendor}/modules.txt`)) continue;
    const parsed = goWork.parse(files.read(work));
    if (parsed.ok && parsed.value.uses.some((use) => posix.join(folder, use, 'go.mod') === file))
      throw vendored(vendor, 'go work vendor');
  }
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
