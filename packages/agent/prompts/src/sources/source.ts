import { CodegenieError } from '@codegenie/errors';
import { decodeText, encodingProblem } from '@codegenie/parsers/text';
import { isInside, kindOf, listFolder, readFile, realPathOf } from '@codegenie/safe-fs';
import { basename, dirname, isAbsolute, join, posix, resolve } from 'node:path';
import * as z from 'zod';
import { text } from '../settings';

const MAX_BYTES = 4 * 2 ** 20;
const DEEPEST = 8;
const YAML = /\.ya?ml$/i;

export const source = z.union(
  [
    z.strictObject({ dir: text }),
    z.strictObject({ file: text }),
    z.strictObject({ files: z.record(text, z.string()) }),
  ],
  'must be { dir }, { file } or { files }',
);

/** A folder, one file (whose neighbours it may refer to), or texts by path. */
export type Source = z.infer<typeof source>;

/** A source's files by relative path. Nothing is read until it is asked for, and nothing is kept. */
export interface Files {
  definitions(): string[];
  /** How messages name it. */
  labelOf(path: string): string;
  read(path: string): string;
}

function unreadable(label: string, problem: string): CodegenieError {
  return new CodegenieError(
    'CONFIG_UNREADABLE',
    `${label} ${problem}`,
    'give a path relative to the file that names it, and inside its folder',
  );
}

/** The path that `reference`, written in the file `from`, stands for. */
export function pathFrom(from: string, reference: string): string {
  const path = posix.join(posix.dirname(from), reference);
  if (isAbsolute(reference) || path === '..' || path.startsWith('../'))
    throw unreadable(JSON.stringify(reference), 'leaves its source');
  return path;
}

function yamlBelow(root: string, folder: string, depth: number): string[] {
  return (listFolder(join(root, folder)) ?? [])
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap(({ name, kind }) => {
      const path = posix.join(folder, name);
      if (kind === 'folder') return depth < DEEPEST ? yamlBelow(root, path, depth + 1) : [];
      return YAML.test(name) ? [path] : [];
    });
}

function onDisk(written: string, onlyFile?: string): Files {
  // Now, so that a later change of folder does not move it.
  const root = resolve(written);
  const labelOf = (path: string): string => join(written, path);
  return {
    labelOf,
    definitions(): string[] {
      const real = realPathOf(join(root, onlyFile ?? ''));
      if (
        real !== undefined &&
        (onlyFile === undefined ? listFolder(real) : kindOf(real) === 'file')
      )
        return onlyFile === undefined ? yamlBelow(real, '', 0) : [onlyFile];
      const what = onlyFile === undefined ? 'folder' : 'file';
      throw new CodegenieError(
        'PATH_NOT_FOUND',
        `there is no ${what} ${JSON.stringify(labelOf(onlyFile ?? ''))} to read`,
        'correct the path',
      );
    },
    read(path): string {
      const real = realPathOf(join(root, path));
      if (real === undefined) throw unreadable(labelOf(path), 'does not exist');
      if (path !== onlyFile && !isInside(realPathOf(root) ?? root, real))
        throw unreadable(labelOf(path), 'links out of its source');
      const read = readFile(real, MAX_BYTES);
      if (read.ok) return decodeFile(read.value, labelOf(path));
      throw unreadable(labelOf(path), `cannot be read (${read.problem.replaceAll('_', ' ')})`);
    },
  };
}

function decodeFile(bytes: Uint8Array, label: string): string {
  const problem = encodingProblem(bytes);
  if (problem) throw unreadable(label, `cannot be read: ${problem.message}`);
  return decodeText(bytes);
}

export function openSource(given: Source): Files {
  if ('dir' in given) return onDisk(given.dir);
  if ('file' in given) return onDisk(dirname(given.file), basename(given.file));
  const texts = new Map(
    Object.entries(given.files).map(([path, content]) => [posix.normalize(path), content]),
  );
  return {
    definitions: () => [...texts.keys()].filter((path) => YAML.test(path)).sort(),
    labelOf: (path) => path,
    read(path): string {
      const content = texts.get(path);
      if (content === undefined) throw unreadable(path, 'does not exist');
      return decodeFile(Buffer.from(content), path);
    },
  };
}
