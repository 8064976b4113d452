import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { linkImports, type LinkedImport } from '@codegenie/code/link';
import type { EcosystemName } from '@codegenie/lockfiles/ecosystems';

/** Each import of a package of these ecosystems, with its project and the package that this gets. */
export function linkedImports(
  knowledge: Knowledge,
  ecosystems: readonly EcosystemName[],
): LinkedImport[] {
  const { projects } = factsOf(knowledge, 'build_system');
  const { packages, lockfiles } = factsOf(knowledge, 'dependencies');
  const { files, imports } = factsOf(knowledge, 'code_map');
  return linkImports({ projects, packages, lockfiles, files, imports }, ecosystems);
}
