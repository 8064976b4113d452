import { codeMap } from '../../src/code-map/probe';
import type { Facts } from '../../src/code-map/facts';
import { roleByFolder, runProbe, type Tree } from '../run-probe';

/** Maps a tree. An import reads `specifier > target`, with a package in brackets and `?` for neither. */
export async function mapped(tree: Tree) {
  const { rawArtifacts, warnings } = await runProbe(codeMap, tree, { roleOf: roleByFolder });
  const { files, imports } = rawArtifacts as Facts;
  return {
    warnings,
    importsOf: (path: string) =>
      imports
        .filter(({ file }) => file === path)
        .map((row) => {
          const found = row.target ?? (row.package === null ? '?' : `(${row.package})`);
          return `${row.kind === 'static' ? '' : `${row.kind} `}${row.specifier} > ${found}`;
        }),
    exportsOf: (path: string) =>
      files.find(({ file }) => file === path)?.exports.map(({ kind, name }) => `${kind} ${name}`),
  };
}
