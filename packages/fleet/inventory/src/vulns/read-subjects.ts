import type { AdvisoryStore, Hit } from '@codegenie/advisories';
import type { Repository } from '@codegenie/fleet';
import { readFacts, type Reading } from '../problems';
import type { Kind, Row } from '../rows';
import type { Header } from '../store';
import { subjectsInRows } from './row-subjects';
import { keyTest, readSubjects, type Subjects } from './stored-subjects';

export interface EntrySubjects extends Subjects {
  /** The entry has no subjects of its own. */
  readonly isFromRows: boolean;
  /** Those that `parse` picked. */
  readonly rows: readonly Row[];
}

type Read = (
  repository: Repository,
  kinds?: readonly Kind[],
  parse?: (lines: Buffer) => Row[],
) => Reading<EntrySubjects>;

/** A function from a repository to its subjects that have a wanted flaw, with all that casts doubt on them. */
export function subjectsReader(
  store: string,
  advisories: AdvisoryStore,
  { all, isWanted }: { readonly all: boolean; readonly isWanted: (hit: Hit) => boolean },
): Read {
  const hasFlaw = keyTest((one) => advisories.flawsOf(one).some(isWanted));
  return (repository, kinds = ['vuln'], parse = (): Row[] => []) => {
    function subjectsOf(lines: Buffer, { subjects_digest: digest }: Header): EntrySubjects {
      const subjects =
        digest === undefined
          ? subjectsInRows(lines, advisories)
          : readSubjects(store, repository.key, (about) => about.digest === digest, hasFlaw);
      // As a row that is not JSON would, this marks the entry as damaged.
      if (!subjects) throw new SyntaxError('the subjects are not those of the entry');
      return { ...subjects, isFromRows: digest === undefined, rows: parse(lines) };
    }
    return readFacts(store, repository, kinds, subjectsOf, all);
  };
}
