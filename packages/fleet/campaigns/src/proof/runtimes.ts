// A runtime whose version cannot be read may have no row at all, so its going proves nothing by itself.
import type { Row } from '@codegenie/inventory';
import { posix } from 'node:path';
import { describeRow, type Snapshot } from '../matches';
import { imagesBehind, surplus, surplusBy, type Comparison } from './comparison';
import { hasMoved } from './files';

/** As that of `node:lts` is. */
export function isUnversioned({ kind, version, range }: Row): boolean {
  return kind === 'runtime' && version === null && range === undefined;
}

/** What the file's CI jobs give for this runtime in place of a version. */
function unresolvedIn({ facts }: Snapshot, { name, file }: Row): string[] {
  return (facts.ci?.pipelines ?? [])
    .filter((pipeline) => pipeline.file === file)
    .flatMap(({ jobs }) => jobs.flatMap((job) => job.unresolved_runtimes ?? []))
    .filter((runtime) => runtime.name === name)
    .map(({ written }) => written);
}

function isStillKnown(row: Row, comparison: Comparison): boolean {
  const { before, after } = comparison;
  const hasVersionIn = (path: string | null): boolean =>
    after.rows.some(
      (one) =>
        one.kind === 'runtime' && one.name === row.name && one.file === path && !isUnversioned(one),
    );
  const unresolved = surplusBy(unresolvedIn(after, row), unresolvedIn(before, row), String);
  // `node-version-file: .nvmrc` is as good as what that file says.
  if (!unresolved.every((written) => hasVersionIn(posix.normalize(written)))) return false;
  const images = imagesBehind([row], before.rows).map(({ name }) => name);
  const hasVagueImage = surplus(after.rows, before.rows).some(
    ({ kind, name, version, file }) =>
      kind === 'image' &&
      file === row.file &&
      (images.includes(name) || (images.length > 0 && /[${<]/.test(name))) &&
      !/^\d/.test(version ?? ''),
  );
  if (hasVagueImage) return false;
  return unresolved.length > 0 || hasVersionIn(row.file) || hasMoved(row, comparison);
}

export function lostRuntime(comparison: Comparison, matched: readonly Row[]): string | undefined {
  // Where any version matches, the point is to be rid of the runtime.
  if (comparison.query.terms.every(({ versions }) => versions === undefined)) return undefined;
  const lost = matched.find((row) => row.kind === 'runtime' && !isStillKnown(row, comparison));
  return lost && `${describeRow(lost)} gave way to no version that can be read`;
}
