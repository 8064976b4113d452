// Without the store or the id, a search would select no repository, and with `not` every one.
import { openAdvisories, type AdvisoryStore, type Described } from '@codegenie/advisories';
import { CodegenieError } from '@codegenie/errors';

const UPDATE = 'run "codegenie-fix update-advisories"';

export function requireAdvisories(folder: string): AdvisoryStore {
  const advisories = openAdvisories(folder);
  if (advisories) return advisories;
  throw new CodegenieError(
    'NOT_FOUND',
    `it is not known what is vulnerable: there is no store of advisories in ${folder}`,
    `${UPDATE}, or name the store with --advisories`,
  );
}

export function requireAdvisory(advisories: AdvisoryStore, id: string): Described {
  const advisory = advisories.describe(id);
  if (advisory) return advisory;
  throw new CodegenieError(
    'NOT_FOUND',
    `it is not known what ${id} affects: no advisory in the store has that id`,
    `check the id, or ${UPDATE}`,
  );
}
