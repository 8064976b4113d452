// Carries a fix into the files that are installed with the one that is being fixed.
import { CodegenieError } from '@codegenie/errors';
import type { Files } from '../../files';
import type { Move } from '../../recipe';
import { canonical } from '../rules';
import type { SimpleIndex } from '../simple-index';
import { compilationOf } from './command';
import { entriesOf } from './entries';
import { isList, type Joined } from './joined';
import { withPins } from './pinned';

function isCompiled(file: string, files: Files): boolean {
  try {
    return compilationOf(file, files) !== undefined;
  } catch (error) {
    // It has a header, which cannot be followed.
    if (error instanceof CodegenieError) return true;
    throw error;
  }
}

function versionsIn(file: string, name: string, files: Files): string[] {
  return entriesOf(files.text(file))
    .filter((entry) => entry.name === canonical(name))
    .map(({ version }) => version);
}

/** A compiled file is never edited as text. If it repeats a pin of `file`, it has a turn of its own. */
export async function withJoinedPins(
  file: string,
  files: Files,
  moves: readonly Move[],
  { joined, index }: { joined: Joined; index: SimpleIndex },
): Promise<Files> {
  let edited = files;
  for (const move of moves) {
    const { name, from, to, askers } = move;
    const isOwn = !isList(file) || versionsIn(file, name, files).length > 0;
    const declaring = askers.flatMap((one) => (one.kind === 'project' ? one.declaration.file : []));
    const others = (isOwn ? [file] : declaring)
      .flatMap((home) => joined.installedWith({ file: home, name, version: from }))
      .filter((other) => other !== file && versionsIn(other, name, files).length > 0);
    for (const other of new Set(others)) {
      if (!isCompiled(other, files)) edited = await withPins(other, edited, [move], index);
      else if (!isOwn)
        throw new CodegenieError(
          'SETUP_NEEDED',
          `${name} has to go to ${to} in ${other}, which is compiled`,
          `run "codegenie-fix upgrade ${name}@${to}" first`,
        );
    }
  }
  return edited;
}

/** The pins that a fix raised in `file`, and that a file installed with it has kept. */
export function leftBehind(file: string, joined: Joined, before: Files, after: Files): string[] {
  return entriesOf(before.text(file))
    .filter(({ name, version }) => !versionsIn(file, name, after).includes(version))
    .flatMap(({ name, version }) =>
      joined
        .installedWith({ file, name, version })
        .filter((other) => versionsIn(other, name, after).includes(version))
        .map(
          (other) =>
            `${other} is installed with ${file}, and still pins ${name} ${version}. pip refuses the two until they agree.`,
        ),
    );
}
