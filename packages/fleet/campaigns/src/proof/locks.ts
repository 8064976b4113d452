// Without its lockfile a project seems to have no indirect packages, and only ranges of the others.
import type { Row } from '@codegenie/inventory';
import { posix } from 'node:path';
import type { Facts } from '../matches';
import type { Comparison } from './comparison';

type Dependencies = NonNullable<Facts['dependencies']>;

const NONE: Dependencies = { packages: [], lockfiles: [] };

/** Each declaration of these packages, as `name in manifest`. */
function declarationsOf(packages: Dependencies['packages']): string[] {
  return packages.flatMap(({ name, declared_by: places }) =>
    places.map(({ file }) => `${name} in ${file}`),
  );
}

function lossOf(
  lock: Dependencies['lockfiles'][number],
  before: Dependencies,
  after: Dependencies,
  present: readonly string[],
): string | undefined {
  // Another package manager's lockfile may take its place, but not merely stand in front of it.
  const successor =
    after.lockfiles.find(({ file }) => file === lock.file) ??
    after.lockfiles.find(
      ({ file }) =>
        !present.includes(lock.file) &&
        posix.dirname(file) === posix.dirname(lock.file) &&
        !before.lockfiles.some((one) => one.file === file),
    );
  if (!successor)
    return `${lock.file} is ${present.includes(lock.file) ? 'no longer read' : 'gone'}, so what is installed is not known`;
  if (lock.in_sync !== null && successor.in_sync === null)
    return `${successor.file} no longer has a manifest`;
  if (lock.in_sync === true && successor.in_sync === false)
    return `${successor.file} no longer agrees with its manifest`;
  const locks = new Set(after.lockfiles.map(({ file }) => file));
  const unlocked = new Set(declarationsOf(after.packages.filter(({ file }) => !locks.has(file))));
  const dropped = declarationsOf(before.packages.filter(({ file }) => file === lock.file)).find(
    (declaration) => unlocked.has(declaration),
  );
  return dropped && `${dropped} is no longer locked`;
}

export function lostLock(
  { before, after }: Comparison,
  matched: readonly Row[],
): string | undefined {
  const old = before.facts.dependencies ?? NONE;
  const keyOf = ({
    ecosystem,
    name,
    version,
  }: Pick<Row, 'ecosystem' | 'name' | 'version'>): string =>
    JSON.stringify([ecosystem, name, version]);
  const packages = matched.filter(({ kind }) => kind === 'package' || kind === 'vuln');
  const wanted = new Set(packages.map(keyOf));
  const holders = new Set(
    old.packages.filter((one) => wanted.has(keyOf(one))).map(({ file }) => file),
  );
  return old.lockfiles
    .filter(({ file }) => holders.has(file))
    .map((lock) => lossOf(lock, old, after.facts.dependencies ?? NONE, after.collected.files))
    .find((loss) => loss !== undefined);
}
