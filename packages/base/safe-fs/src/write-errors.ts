import { CodegenieError, systemCodeOf } from '@codegenie/errors';

const ELSEWHERE = 'write somewhere else with --out <dir>';

const EXPLANATIONS: Readonly<Record<string, readonly [reason: string, hint: string]>> = {
  EACCES: ['permission denied', ELSEWHERE],
  EPERM: ['permission denied', ELSEWHERE],
  EROFS: ['the file system is read-only', ELSEWHERE],
  ENOSPC: ['the disk is full', `free some space, or ${ELSEWHERE}`],
  EDQUOT: ['the disk quota is used up', `free some space, or ${ELSEWHERE}`],
  EEXIST: ['a file is in the way', `move that file, or ${ELSEWHERE}`],
  ENOTDIR: ['a file is in the way', `move that file, or ${ELSEWHERE}`],
  EISDIR: ['a folder is in the way', `move that folder, or ${ELSEWHERE}`],
};

export function linkError(path: string): CodegenieError {
  return new CodegenieError(
    'OUTPUT_IS_LINK',
    `${path} is a symbolic link, and nothing is written through one`,
    `remove the link, or ${ELSEWHERE}`,
  );
}

export function notWritable(path: string, code: string, cause?: unknown): CodegenieError {
  const [reason, hint] = EXPLANATIONS[code] ?? [code, ELSEWHERE];
  return new CodegenieError('OUTPUT_NOT_WRITABLE', `cannot write ${path}: ${reason}`, hint, {
    cause,
  });
}

/** Runs a write, and turns a system error into one that says what to do. */
export function writing<Value>(path: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    const code = systemCodeOf(error);
    if (error instanceof CodegenieError || code === undefined) throw error;
    throw code === 'ELOOP' ? linkError(path) : notWritable(path, code, error);
  }
}
