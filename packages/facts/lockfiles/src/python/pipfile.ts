import { ok } from '@codegenie/errors';
import { at, entriesOf, textOf } from '@codegenie/parsers';
import { MANIFESTS } from './files';
import { scopeOfGroup } from './groups';
import type { Listed } from './requirement';
import { keyedRequirement, statedIn, tomlFormat } from './toml-requirements';
import type { Script, Stated } from './toml-requirements';

export type Pipfile = {
  readonly python: readonly Stated[];
  readonly requirements: readonly Listed[];
  readonly scripts: readonly Script[];
};

// Any other table is a category of packages.
const SETTINGS = new Set(['source', 'requires', 'scripts', 'pipenv', 'pipfile', 'build-system']);

export const pipfile = tomlFormat<Pipfile>('pipfile', MANIFESTS.pipfile, (root) =>
  ok({
    python: ['python_version', 'python_full_version'].flatMap((key) =>
      statedIn(at(root, 'requires', key)),
    ),
    requirements: entriesOf(root)
      .filter(([group]) => !SETTINGS.has(group))
      .flatMap(([group, table]) =>
        entriesOf(table).map(([name, node]) => ({
          ...keyedRequirement(name, node),
          scope: group === 'packages' ? 'runtime' : scopeOfGroup(group),
          group,
        })),
      ),
    scripts: entriesOf(at(root, 'scripts')).flatMap(([name, node]) => {
      const command = textOf(at(node, 'call') ?? node);
      return command ? { name, command } : [];
    }),
  }),
);
