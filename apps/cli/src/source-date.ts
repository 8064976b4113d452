import { CodegenieError } from '@codegenie/errors';

const END_OF_YEAR_9999 = 253_402_300_799;

/** The time that `SOURCE_DATE_EPOCH` fixes, if it is set. */
export function fixedTime(epoch: string | undefined): Date | undefined {
  if (!epoch) return undefined;
  if (/^\d+$/.test(epoch) && Number(epoch) <= END_OF_YEAR_9999)
    return new Date(Number(epoch) * 1000);
  throw new CodegenieError(
    'BAD_USAGE',
    'SOURCE_DATE_EPOCH is not a time',
    'set it to whole seconds since 1970, or unset it',
  );
}
