// The files of requirements that a manifest names in place of a list.
import { at, entriesOf, textsOf, type Node } from '@codegenie/parsers';
import type { Scope } from '../model';

export type NamedFile = {
  /** As seen from the manifest. */
  readonly path: string;
  readonly scope: Scope;
  readonly group: string | null;
  readonly line: number;
};

function named(paths: Node | undefined, group: string | null): NamedFile[] {
  const scope = group === null ? 'runtime' : 'optional';
  return textsOf(paths).map((path) => ({ path, scope, group, line: paths?.line ?? 1 }));
}

/** For setuptools, and for Hatch with its `requirements_txt` hook. */
export function namedFilesIn(tool: Node | undefined): NamedFile[] {
  const dynamic = at(tool, 'setuptools', 'dynamic');
  const hook = at(tool, 'hatch', 'metadata', 'hooks', 'requirements_txt');
  return [
    ...named(
      at(dynamic, 'dependencies', 'file') ?? at(hook, 'files') ?? at(hook, 'filename'),
      null,
    ),
    ...entriesOf(at(dynamic, 'optional-dependencies') ?? at(hook, 'optional-dependencies')).flatMap(
      ([group, node]) => named(at(node, 'file') ?? node, group),
    ),
  ];
}
