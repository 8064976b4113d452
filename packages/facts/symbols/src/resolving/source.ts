import type { Rules } from '../model/rules';
import type { FileEntry, Link, RowsByFile } from '../stored/facts';
import type { Names } from '../stored/layout';
import { unpack } from '../stored/unpack';
import type { Program } from './program';
import { register, type Unit } from './unit';

/** A file that has not been unpacked, or need not be. */
export interface Source extends FileEntry {
  readonly rules: Rules;
  names(): Names;
  load(): Unit;
}

type ReadRow = <List extends keyof RowsByFile>(list: List) => RowsByFile[List];

export function sourceOf(program: Program, entry: FileEntry, rules: Rules, read: ReadRow): Source {
  const { file, language, role, provided } = entry;
  let known: Names | undefined;
  let unit: Unit | undefined;
  const names = (): Names => (known ??= read('names'));

  function open(): Unit {
    const { declarations, sites } = unpack({ names: names(), code: read('code') });
    const [root] = declarations;
    if (!root) throw new Error(`the symbols of ${file} are damaged`);
    let links: Link[] | undefined;
    let descriptions: string[] | undefined;
    return register({
      program,
      file,
      language,
      role,
      rules,
      root,
      declarations,
      sites,
      links: () => (links ??= read('links')),
      descriptions: () => (descriptions ??= read('descriptions')),
    });
  }

  return { file, language, role, provided, rules, names, load: () => (unit ??= open()) };
}
