import { NotKnownError, type Gap } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';

/** Runs a look-up. Finding nothing is a "no" only if there are no gaps in which it could be. */
export function unlessFound<Result>(
  lookUp: () => Result,
  doubt: string,
  gapsOf: () => readonly Gap[],
): Result {
  try {
    return lookUp();
  } catch (error) {
    if (!(error instanceof CodegenieError) || error.code !== 'NOT_FOUND') throw error;
    const gaps = gapsOf();
    throw gaps.length === 0 ? error : new NotKnownError(doubt, error.hint, gaps);
  }
}
