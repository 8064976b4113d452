import { CodegenieError } from '@codegenie/errors';
import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  readdirSync,
  rmdirSync,
  rmSync,
  utimesSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  appendToFile,
  ensureFolder,
  isOurTemporary,
  writeFilesAtomically,
  type Content,
} from './atomic-write';
import { isHolderAlive } from './holder';
import { attempt, kindOf, signatureOf } from './inspect';
import { isLocked, withLock } from './lock';
import { folderModeFor, PRIVATE_FILE_MODE } from './modes';
import { readFile } from './read-file';
import { linkError, writing } from './write-errors';

const LOCK = '.lock';
const IGNORE_ALL = '*\n';
const MAX_READ_BYTES = 500 * 2 ** 20;

export interface FolderEntry {
  /** Relative to the owned folder. */
  readonly name: string;
  readonly bytes: number;
  readonly modifiedMs: number;
}

interface FolderOptions {
  /** The top-level names that belong in it. A folder that holds other things is somebody else's. */
  readonly names: readonly string[];
  /** A name whose presence proves that the folder is ours, whatever else was dropped in it. */
  readonly proof: string;
  readonly fileMode?: number;
}

/** Outermost first. */
function parentsOf(name: string): string[] {
  const parent = dirname(name);
  return parent === dirname(parent) ? [] : [...parentsOf(parent), parent];
}

function isAbandoned(name: string): boolean {
  return isOurTemporary(name) && !isHolderAlive(name);
}

/** A folder that we write to: private, ignored by git, free of links, and changed atomically. */
export class OwnedFolder {
  readonly path: string;
  readonly #options: Required<FolderOptions>;

  constructor(path: string, options: FolderOptions) {
    this.path = path;
    this.#options = { ...options, fileMode: options.fileMode ?? PRIVATE_FILE_MODE };
  }

  /** Makes the folder, or checks the one that is there, puts its modes back and clears up after kills. */
  prepare(): void {
    ensureFolder(this.path, this.#options.fileMode);
    this.#refuseForeign();
    writing(this.path, () => accessSync(this.path, constants.W_OK));
    this.#visit(this.path, (path, { mode, isFolder }) => {
      const wanted = isFolder ? folderModeFor(this.#options.fileMode) : this.#options.fileMode;
      if (mode !== wanted) attempt(() => chmodSync(path, wanted));
      if (isAbandoned(basename(path))) attempt(() => rmSync(path, { recursive: true }));
    });
    if (this.read('.gitignore')?.toString() !== IGNORE_ALL) this.write('.gitignore', IGNORE_ALL);
  }

  /** Says whether the folder exists, after the checks of `prepare`. This writes nothing. */
  inspect(): boolean {
    if (kindOf(this.path) === 'missing') return false;
    this.#refuseForeign();
    this.#visit(this.path, () => undefined);
    return true;
  }

  has(name: string): boolean {
    return kindOf(join(this.path, name)) !== 'missing';
  }

  read(name: string): Buffer | undefined {
    const result = readFile(join(this.path, name), MAX_READ_BYTES);
    return result.ok ? result.value : undefined;
  }

  signatureOf(name: string): string | undefined {
    return signatureOf(join(this.path, name));
  }

  /** The sorted names directly inside a subfolder, without temporary files. */
  list(subfolder: string): string[] {
    const names = attempt(() => readdirSync(join(this.path, subfolder))) ?? [];
    return names.filter((name) => !name.endsWith('.tmp')).sort();
  }

  /** Every file at or below `name`, without temporary files. */
  entries(name: string): FolderEntry[] {
    const stats = attempt(() => lstatSync(join(this.path, name), { throwIfNoEntry: false }));
    if (stats?.isDirectory())
      return this.list(name).flatMap((child) => this.entries(`${name}/${child}`));
    return stats ? [{ name, bytes: stats.size, modifiedMs: stats.mtimeMs }] : [];
  }

  write(name: string, content: Content): void {
    this.writeAll([[name, content]]);
  }

  /** Either no file changes, or they are replaced one by one in this order. */
  writeAll(files: readonly (readonly [name: string, content: Content])[]): void {
    for (const [name] of files) this.#makeRoomFor(name);
    writeFilesAtomically(
      files.map(([name, content]) => [join(this.path, name), content]),
      this.#options.fileMode,
    );
  }

  append(name: string, text: string): void {
    if (kindOf(join(this.path, name)) === 'file') appendToFile(join(this.path, name), text);
    else this.write(name, text);
  }

  /** Removes a folder that stands where the file `name` belongs, or a file where one of its folders does. */
  clearWayFor(name: string): void {
    for (const step of [...parentsOf(name), name]) {
      const path = join(this.path, step);
      const kind = kindOf(path);
      if (kind === 'missing') return;
      if (kind === 'link') throw linkError(path);
      if (kind !== (step === name ? 'file' : 'folder')) this.remove(step);
    }
  }

  touch(name: string): void {
    attempt(() => utimesSync(join(this.path, name), new Date(), new Date()));
  }

  remove(name: string): void {
    const path = join(this.path, name);
    if (this.has(name)) writing(path, () => rmSync(path, { recursive: true, force: true }));
  }

  removeIfEmpty(subfolder: string): void {
    attempt(() => rmdirSync(join(this.path, subfolder)));
  }

  /** Removes the temporary files of processes that are gone, and gives the size of each. */
  removeStrays(subfolder: string = '.'): number[] {
    const found =
      attempt(() => readdirSync(join(this.path, subfolder), { withFileTypes: true })) ?? [];
    return found.flatMap((entry) => {
      const name = `${subfolder}/${entry.name}`;
      if (!entry.name.endsWith('.tmp')) return entry.isDirectory() ? this.removeStrays(name) : [];
      if (isHolderAlive(entry.name)) return [];
      const bytes = this.entries(name).reduce((sum, file) => sum + file.bytes, 0);
      this.remove(name);
      return [bytes];
    });
  }

  withLock<Value>(action: () => Value): Promise<Value> {
    return withLock(join(this.path, LOCK), action);
  }

  isLocked(): boolean {
    return isLocked(join(this.path, LOCK));
  }

  #makeRoomFor(name: string): void {
    for (const parent of parentsOf(name))
      ensureFolder(join(this.path, parent), this.#options.fileMode);
  }

  #refuseForeign(): void {
    const present = (attempt(() => readdirSync(this.path)) ?? [])
      .filter((name) => !isOurTemporary(name))
      .sort();
    const known = [...this.#options.names, '.gitignore', '.DS_Store', 'lost+found', LOCK];
    const foreign = present.find((name) => !known.includes(name));
    if (foreign === undefined || present.includes(this.#options.proof)) return;
    throw new CodegenieError(
      'OUTPUT_NOT_OURS',
      `${this.path} holds "${foreign}", which codegenie did not write`,
      'give --out or --cache-dir a new or empty folder',
    );
  }

  /** Visits a folder before what is in it, so that a mode can be mended on the way in. */
  #visit(
    path: string,
    visitor: (path: string, found: { mode: number; isFolder: boolean }) => void,
  ): void {
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    if (!stats) return;
    if (stats.isSymbolicLink()) throw linkError(path);
    visitor(path, { mode: stats.mode & 0o777, isFolder: stats.isDirectory() });
    if (!stats.isDirectory()) return;
    for (const name of attempt(() => readdirSync(path)) ?? [])
      this.#visit(`${path}/${name}`, visitor);
  }
}
