import { CodegenieError } from '@codegenie/errors';

const INSTEAD = 'see the same in a terminal with "codegenie-agent account list --watch"';

export function unavailable(why: string, remedy?: string): CodegenieError {
  return new CodegenieError('TRAY_UNAVAILABLE', why, remedy ? `${remedy}, or ${INSTEAD}` : INSTEAD);
}
