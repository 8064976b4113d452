import { CodegenieError } from '@codegenie/errors';
import { isExecutable, kindOf, realPathOf } from '@codegenie/safe-fs';
import { resolve } from 'node:path';

const HERE = '{here}';
/** A whole word, or what follows the `=` of an option. */
const OWN_PATH = /^([\w.-]+=)?\{here\}(\/.*)?$/s;

export interface Command {
  readonly argv: readonly string[];
  /** The campaign's own files and folders that it uses, which a sandbox has to show. */
  readonly readable: readonly string[];
  readonly passed: readonly string[];
}

/** Where in a campaign file something is written. */
export interface Source {
  readonly folder: string;
  readonly place: string;
}

/** A path that starts at the campaign file's folder, with or without `{here}`. It has to exist. */
export function ownPath(written: string, { folder, place }: Source): string {
  const path = resolve(folder, written.replace(/^\{here\}(?=\/|$)/, '.'));
  if (realPathOf(path) !== undefined) return path;
  throw new CodegenieError(
    'PATH_NOT_FOUND',
    `${place} names ${path}, which does not exist`,
    `${HERE} is the campaign file's folder`,
  );
}

function expand(word: string, source: Source): { word: string; path?: string } {
  if (!word.includes(HERE)) return { word };
  const [whole, option = '', rest = ''] = OWN_PATH.exec(word) ?? [];
  if (whole === undefined)
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${source.place} has ${HERE} inside a word, where it is not replaced`,
      `give the path as a word of its own, as in [sh, -c, 'cp "$1" .', sh, '${HERE}/file']`,
    );
  const path = ownPath(HERE + rest, source);
  // `cp -r` and `rsync` copy a folder's content, and not the folder, by how its name ends.
  const ending = /\/\.?$/.exec(rest)?.[0] ?? '';
  return { word: option + path + ending, path };
}

export function commandOf(
  words: readonly string[],
  source: Source,
  shared: Omit<Command, 'argv'>,
): Command {
  const expanded = words.map((word) => expand(word, source));
  const command = {
    argv: expanded.map(({ word }) => word),
    readable: [...shared.readable, ...expanded.flatMap(({ path }) => path ?? [])],
    passed: shared.passed,
  };
  checkRunnable(command, source.place);
  return command;
}

/** A script is the campaign's own, so a relative one is beside the campaign file and never the repository's. */
export function scriptWords([program = '', ...args]: readonly string[], folder: string): string[] {
  const isRelative =
    !/^~?\//.test(program) &&
    !program.startsWith(HERE) &&
    (program.includes('/') || kindOf(resolve(folder, program)) === 'file');
  return [isRelative ? `${HERE}/${program}` : program, ...args];
}

/** One error now, in place of one for each repository. */
function checkRunnable({ argv: [program = ''], readable }: Command, place: string): void {
  if (readable.includes(program) && !isExecutable(program))
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${place} names ${program}, which is not an executable file`,
      `use "chmod +x" on it, or name what runs it, as in [sh, '${HERE}/script.sh']`,
    );
}
