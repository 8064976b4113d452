import { gapsFor, isWithin, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { posix } from 'node:path';

/** The gaps that could hide a user, a test, an owner or the project of these files. */
export function gapsAround(knowledge: Knowledge, files: readonly string[]): Gap[] {
  if (files.length === 0) return [];
  const holdsOne = ({ file }: Gap): boolean =>
    files.some((one) => isWithin(posix.dirname(file), one));
  const unreadProjects = gapsFor(knowledge, { topics: ['projects'] }).filter(
    (gap) => gap.kind === 'unread_format' && holdsOne(gap),
  );
  const others = gapsFor(knowledge, { topics: ['imports', 'tests', 'owners'], files });
  return [...unreadProjects, ...others];
}
