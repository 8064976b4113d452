// Reads the packages of `Files` with the readers that `codegenie gather` uses.
import { err, messageOf, ok, type Result } from '@codegenie/errors';
import {
  findPackages,
  type FileSource,
  type LockfileRow,
  type PackageRow,
} from '@codegenie/lockfiles';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import type { Files } from './files';
import type { Needs } from './recipe';
import { remembered } from './remembered';

/** A package whose exact version is known. */
export type Locked = PackageRow & { readonly version: string };

export interface Snapshot {
  readonly files: Files;
  readonly packages: readonly Locked[];
  /** Declared with a range, and in no lock. */
  readonly unlocked: readonly PackageRow[];
  readonly lockfiles: readonly LockfileRow[];
  readonly warnings: readonly Diagnostic[];
  /** The edges that a package manager knows of, and that its files do not record. */
  readonly needs?: Needs | undefined;
}

type Parsed = ReturnType<FileReader<unknown>['parse']>;

/** A file that has not changed is the same buffer in every snapshot, and is parsed once. */
const PARSES = new WeakMap<Uint8Array, Map<object, Parsed>>();

function parseOnce<Facts>(
  bytes: Uint8Array,
  reader: FileReader<Facts>,
): ReturnType<FileReader<Facts>['parse']> {
  const parses = PARSES.get(bytes) ?? new Map<object, Parsed>();
  PARSES.set(bytes, parses);
  if (!parses.has(reader)) parses.set(reader, reader.parse(bytes));
  return parses.get(reader) as ReturnType<FileReader<Facts>['parse']>;
}

export function sourceOf(files: Files): FileSource & Pick<ProbeFiles, 'read'> {
  function read(file: string): Result<Uint8Array, Diagnostic> {
    try {
      return ok(files.read(file));
    } catch (error) {
      return err({ code: 'FILE_UNREADABLE', message: messageOf(error), file });
    }
  }
  return {
    list: (...globs) => files.list(...globs),
    has: (file) => files.has(file),
    follow: (file) => Promise.resolve(files.has(file)),
    // A change is proved for examples and fixtures as well.
    roleOf: () => 'main',
    read: (file) => Promise.resolve(read(file)),
    async parse<Facts>(
      file: string,
      reader: FileReader<Facts>,
    ): Promise<Result<Facts, Diagnostic>> {
      const bytes = read(file);
      if (!bytes.ok) return bytes;
      const parsed = await parseOnce(bytes.value, reader);
      return parsed.ok ? parsed : err({ ...parsed.problem, file });
    },
  };
}

async function readPackages(files: Files): Promise<Snapshot> {
  const { packages, lockfiles, warnings } = await findPackages(sourceOf(files));
  return {
    files,
    packages: packages.filter((row): row is Locked => row.version !== null),
    unlocked: packages.filter(({ version }) => version === null),
    lockfiles,
    warnings,
  };
}

/** A repository can have hundreds of manifests, and the recipe of each looks at the same files. */
const SNAPSHOTS = new WeakMap<Files, Promise<Snapshot>>();

export function snapshotOf(files: Files): Promise<Snapshot> {
  return remembered(SNAPSHOTS, files, () => readPackages(files));
}

/** Tells one version of a package in one file from every other. */
export function keyOf({ file, purl }: Pick<PackageRow, 'file' | 'purl'>): string {
  return `${file}\0${purl}`;
}

export function labelOf({ name, version }: { name: string; version: string }): string {
  return `${name} ${version}`;
}
