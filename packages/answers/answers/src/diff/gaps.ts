import { factsOf, gapsFor, type Gap, type Knowledge } from '@codegenie/answer-kit';
import type { Question } from '@codegenie/probes/facts';

const TOPICS = ['packages', 'projects', 'runtimes', 'ci', 'images', 'owners'] as const;

/** The ecosystems that have a package which is cited in one of these files, and not in a lock. */
function unlockedIn(side: Knowledge, files: ReadonlySet<string>): string[] {
  const { packages, lockfiles } = factsOf(side, 'dependencies');
  const locks = new Set(lockfiles.map(({ file }) => file));
  return packages
    .filter(({ file }) => files.has(file) && !locks.has(file))
    .map(({ ecosystem }) => ecosystem);
}

/** The gaps that could hide a change. A file with the same bytes on both sides hides none. */
export function gapsBetween(
  before: Knowledge,
  after: Knowledge,
  changed: readonly { readonly file: string }[],
  all: boolean,
): Gap[] {
  const question: Question = { topics: TOPICS, all };
  const was = gapsFor(before, question);
  const is = gapsFor(after, question);
  const keyOf = ({ kind, file, digest = '' }: Gap): string => `${kind}\0${digest}\0${file}`;
  const earlier = new Set(was.map(keyOf));
  const moved = new Set(unlockedIn(after, new Set(changed.map(({ file }) => file))));
  const mayHaveChanged = (gap: Gap): boolean => {
    if (gap.kind === 'outside_version' && gap.digest === undefined) return false;
    if (gap.kind === 'no_lock') return gap.ecosystems?.some((one) => moved.has(one)) ?? false;
    return gap.digest === undefined || !earlier.has(keyOf(gap));
  };
  const present = new Set(is.map(({ file }) => file));
  const gone = was.filter(({ file, digest }) => digest !== undefined && !present.has(file));
  return [...is.filter(mayHaveChanged), ...gone].map((gap) =>
    gap.digest === undefined ? gap : { ...gap, message: `what changed in ${gap.message}` },
  );
}
