import type { Verdict } from '@codegenie/versions';
import type { Row } from '../rows';
import { VARIABLE } from '../rows/images';

const FULL_COMMIT = /^(?:[\da-f]{40}|[\da-f]{64})$/i;
const FULL_VERSION = /^v?\d+\.\d+\.\d+$/;

function hasVariable(text: string): boolean {
  return text.search(VARIABLE) >= 0;
}

function actionVerdict({ name, version, file }: Row): Verdict {
  // One of the repository's own changes only with the repository.
  if (name.startsWith('.')) return 'no';
  if (version === null || hasVariable(version)) return 'possible';
  // An orb, a task or a pipe has no commit to be pinned to.
  const isPublished = !/^\.github\/|buildkite/.test(file ?? '');
  return FULL_COMMIT.test(version) || (isPublished && FULL_VERSION.test(version)) ? 'no' : 'yes';
}

function imageVerdict({ name, version, digest }: Row): Verdict {
  if (digest !== undefined) return hasVariable(digest) ? 'possible' : 'no';
  if (name === 'scratch') return 'no';
  // What is set elsewhere may end in a digest.
  return version === null || hasVariable(version) ? 'possible' : 'yes';
}

/** Whether an action or an image can come to mean other code without a change to the repository. */
export function unpinnedVerdict(row: Row): Verdict {
  return row.kind === 'action' ? actionVerdict(row) : imageVerdict(row);
}
