import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { readEach } from '@codegenie/probe-kit';

/** Such a manifest says nothing about where code is, and `dependencies` reports it. */
const HIDES_NOTHING = ['EMPTY_FILE', 'BAD_SHAPE'];

/** The repository's own manifests of one format, by path. The ecosystems read them too, so they are parsed once. */
export async function readManifests<Facts>(
  files: ProbeFiles,
  format: FileReader<Facts> & { readonly files: readonly string[] },
  warnings: Diagnostic[],
): Promise<Map<string, Facts>> {
  const paths = files
    .list(...format.files)
    .filter((path) => !['fixture', 'vendored'].includes(files.roleOf(path)));
  const problems: Diagnostic[] = [];
  const manifests = await readEach(files, paths, format, problems);
  for (const problem of problems) if (!HIDES_NOTHING.includes(problem.code)) warnings.push(problem);
  return manifests;
}
