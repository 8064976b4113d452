// A file that nothing imports may still be in use. These are the files that may use it in another way.
import type { Knowledge } from '@codegenie/answer-kit';
import { sortedOnce } from '@codegenie/probes/facts';
import type { Evidence } from './impact/evidence';
import { mentionFinder } from './impact/mentions';
import { projectPathFinder } from './impact/project-paths';
import type { Selection } from './impact/selection';
import { unresolvedImportersOf } from './impact/unresolved';
import { roleIn } from './role';

const PAGE = /\.html?$/;
const FOR_BROWSERS = /\.(?:[cm]?[jt]sx?|css|s[ac]ss|less)$/;

export function possibleUsersOf(
  file: string,
  knowledge: Knowledge,
  { reached }: Selection,
  { read }: Evidence,
): string[] {
  const projectOf = projectPathFinder(knowledge);
  const isPageNear = (path: string): boolean =>
    PAGE.test(path) && roleIn(knowledge, path) !== 'fixture' && projectOf(path) === projectOf(file);
  const pages = FOR_BROWSERS.test(file) ? knowledge.files.filter(isPageNear) : [];
  return sortedOnce([
    ...[...reached].flatMap(([user, step]) => (step.distance === 1 && step.isByName ? user : [])),
    ...(read ? mentionFinder(pages, read, projectOf).ofData(file) : []),
    ...unresolvedImportersOf(file, knowledge).filter((one) => projectOf(one) === projectOf(file)),
  ]);
}
