export const PRIVATE_FILE_MODE = 0o600;

/** Whoever may read the files may enter their folders. */
export function folderModeFor(fileMode: number): number {
  return fileMode | ((fileMode & 0o444) >> 2);
}
