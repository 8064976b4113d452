import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import type { EcosystemName } from '@codegenie/lockfiles/ecosystems';
import { packageLinker, type Link } from '@codegenie/lockfiles/link';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import { languageOf, LANGUAGES } from './language-rules';

export type LinkedImport = {
  readonly row: BuiltInFacts['code_map']['imports'][number];
  readonly link: Link;
};

/** Each import of a package of these ecosystems, with its project and the package that this gets. */
export function linkedImports(
  knowledge: Knowledge,
  ecosystems: Iterable<EcosystemName>,
): LinkedImport[] {
  const { projects } = factsOf(knowledge, 'build_system');
  const facts = { ...factsOf(knowledge, 'dependencies'), projects };
  const wanted = new Set(ecosystems);
  const linkers = new Map(
    LANGUAGES.filter(({ ecosystem }) => wanted.has(ecosystem)).map(({ ecosystem }) => [
      ecosystem,
      packageLinker(ecosystem, facts),
    ]),
  );
  if (linkers.size === 0) return [];
  return factsOf(knowledge, 'code_map').imports.flatMap((row) => {
    const language = languageOf(row.file);
    const linker = language && linkers.get(language.ecosystem);
    if (!linker || row.package === null) return [];
    return {
      row,
      link: linker({ file: row.file, specifier: row.specifier, package: row.package }),
    };
  });
}
