import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { readEach } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import { isOwn } from './roles';

/** Such a manifest says nothing about where code is, and `dependencies` reports it. */
const HIDES_NOTHING = ['EMPTY_FILE', 'BAD_SHAPE'];

type Format<Facts> = FileReader<Facts> & { readonly files: readonly string[] };

/** The repository's own manifests of one format, by path. The ecosystems read them too, so they are parsed once. */
export async function readManifests<Facts>(
  files: ProbeFiles,
  format: Format<Facts>,
  warnings: Diagnostic[],
): Promise<Map<string, Facts>> {
  const paths = files.list(...format.files).filter((path) => isOwn(files.roleOf(path)));
  const problems: Diagnostic[] = [];
  const manifests = await readEach(files, paths, format, problems);
  for (const problem of problems) if (!HIDES_NOTHING.includes(problem.code)) warnings.push(problem);
  return manifests;
}

/** The folder of each package that the repository makes, by its name. A test or an example can borrow a name. */
export async function homesOf<Facts>(
  files: ProbeFiles,
  format: Format<Facts>,
  nameIn: (manifest: Facts) => string | null | undefined,
): Promise<Map<string, string>> {
  const homes = new Map<string, string>();
  for (const [path, manifest] of await readManifests(files, format, [])) {
    const name = nameIn(manifest);
    if (name && files.roleOf(path) === 'main') homes.set(name, posix.dirname(path));
  }
  return homes;
}
