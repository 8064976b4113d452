// A folder's name makes its project an example or vendored code, and answers then leave it out. Where
// the facts suggest that it ships all the same, that is a gap, and `vulns` checks it.
import { compilePathList } from '@codegenie/path-patterns';
import type { ProbeConfig } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import type { ProjectRow } from '../build-system/facts';
import type { Service } from '../containers/facts';
import type { Gap } from './facts';

/** Spring Initializr calls a new project `demo`. A folder of `examples` holds several, and says so. */
const MAY_BE_THE_PRODUCT = /(?:^|\/)(?:demo|sample|playground)(?:\/|$)/;

function neededBy({ depends_on: all, dev_depends_on: dev = [] }: ProjectRow): string[] {
  return all.filter((path) => !dev.includes(path));
}

export function setAsideGaps(
  projects: readonly ProjectRow[],
  services: readonly Service[],
  roles: ProbeConfig['roles'],
): Gap[] {
  const main = projects.filter(({ role }) => role === 'main');
  const built = services.flatMap(({ role, file, build }) =>
    role === 'main' && build !== null ? posix.join(posix.dirname(file), build, '.') : [],
  );
  const shipped = new Set([...main.flatMap(neededBy), ...built]);
  const isListed = compilePathList([...(roles.example ?? []), ...(roles.vendored ?? [])]);
  return projects
    .filter(({ role, file }) => (role === 'example' || role === 'vendored') && !isListed(file))
    .filter(({ path }) => shipped.has(path) || (main.length === 0 && MAY_BE_THE_PRODUCT.test(path)))
    .map(({ file, ecosystem }) => ({
      kind: 'set_aside',
      message: 'whether a project ships whose folder is named like an example or vendored code',
      remedy:
        'list its folder under "roles.main" in .codegenie/config.yaml, or else under "roles.example" or "roles.vendored"',
      hides: ['packages', 'projects'],
      ecosystems: [ecosystem],
      role: 'main',
      file,
    }));
}
