import { isWithin } from '@codegenie/answer-kit';
import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

export type Import = BuiltInFacts['code_map']['imports'][number];

/** Files of one Go or Java package use each other without an import. Java's main and test folders share packages. */
function packageOf(file: string): string | undefined {
  if (file.endsWith('.go')) return `go ${posix.dirname(file)}`;
  return file.endsWith('.java')
    ? `java ${posix.dirname(file).replace(/(^|\/)src\/[^/]+\/java(?=\/|$)/, '$1src')}`
    : undefined;
}

/** Python runs these before any module below their folder. */
function isLoadedImplicitly(file: string): boolean {
  return /(?:^|\/)(?:__init__|conftest)\.py$/.test(file);
}

/** A function from a file to those that use it directly: by an import, or by the rules of its language. */
export function dependentsFinder(
  files: readonly string[],
  imports: readonly Import[],
  tests: ReadonlySet<string>,
): (file: string) => string[] {
  const importers = groupedBy(
    imports.filter(({ target }) => target !== null),
    ({ target }) => target ?? '',
  );
  const packages = groupedBy(
    files.filter((file) => packageOf(file) !== undefined),
    (file) => packageOf(file) ?? '',
  );
  const python = files.filter((file) => file.endsWith('.py'));
  return (file) => {
    const folder = posix.dirname(file);
    const isShared = !tests.has(file);
    const targets = file.endsWith('.go') && isShared ? [folder] : [file];
    return [
      ...targets.flatMap((target) => importers.get(target) ?? []).map((row) => row.file),
      ...(packages.get(packageOf(file) ?? '') ?? []).filter(
        (other) => isShared || tests.has(other),
      ),
      ...(isLoadedImplicitly(file) ? python.filter((other) => isWithin(folder, other)) : []),
    ];
  };
}
