// Moves files between the repository and a scratch copy.
import { CodegenieError } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import type { Files } from '../files';
import type { Copy } from '../recipe';

/** One that cannot be read, such as a link, is left out. The tool complains if it needs it. */
export function fill(copy: Copy, files: Files, paths: readonly string[]): void {
  for (const path of paths) {
    try {
      copy.write(path, files.read(path));
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code !== 'PATH_UNREADABLE') throw error;
    }
  }
}

export function textFrom(copy: Copy, file: string): string {
  return decodeText(copy.read(file)).replaceAll('\r\n', '\n');
}
