// Imports that the code map could not follow, though they may lead to the repository's own code.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { isStandard } from '@codegenie/code/link';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { linkedImports } from '../links';
import type { Import } from './dependents';

export interface Unresolved {
  readonly row: Import;
  /** The files whose paths end as it does. Without any, it may be anything that its project can see. */
  readonly namesakes: readonly string[];
}

/** A URL, an asset, or a class that Android makes from its resources. */
const NO_CODE =
  /^https?:|\.(?:css|s[ac]ss|less|json|svg|png|jpe?g|gif|webp|woff2?|txt|html|wasm|node)(?:\?|$)|\.(?:R|BuildConfig)(?:\.|$)/;

/** `a/b` for `a/b.ts`, `a/b/index.ts` and `a/b/__init__.py`. */
function moduleOf(file: string): string {
  return `/${file.replace(/(?:\/index|\/__init__)?\.\w+$/, '')}`;
}

/** An alias stands for the first part of a specifier, and a search path for none of it. */
function endingsOf({ file, specifier }: Import): string[] {
  const isPython = file.endsWith('.py');
  const path = isPython
    ? (specifier ?? '').replaceAll('.', '/')
    : (specifier ?? '').replace(/\.[cm]?[jt]sx?$/, '');
  const cut = path.indexOf('/');
  return cut < 0 || isPython ? [`/${path}`] : [`/${path}`, path.slice(cut)];
}

export function unresolvedImports(knowledge: Knowledge): Unresolved[] {
  const { files, imports } = factsOf(knowledge, 'code_map');
  const undeclared = linkedImports(knowledge, ['npm', 'pypi'])
    .filter(({ link }) => link.packages.length === 0 && link.namesakes.length === 0)
    .map(({ row }) => row)
    .filter((row) => !isStandard(row));
  const byName = groupedBy(undeclared.length > 0 ? files : [], ({ file }) =>
    posix.basename(moduleOf(file)),
  );
  const namesakesOf = (row: Import): string[] =>
    endingsOf(row).flatMap((ending) =>
      (byName.get(posix.basename(ending)) ?? [])
        .map(({ file }) => file)
        .filter((file) => file !== row.file && moduleOf(file).endsWith(ending))
        .filter((file) => file.endsWith('.py') === row.file.endsWith('.py')),
    );
  return [
    ...imports
      .filter(({ target, package: name }) => target === null && name === null)
      .filter(({ specifier }) => specifier !== null && !NO_CODE.test(specifier))
      .map((row) => ({ row, namesakes: [] })),
    ...undeclared
      .map((row) => ({ row, namesakes: namesakesOf(row) }))
      .filter(({ namesakes }) => namesakes.length > 0),
  ];
}
