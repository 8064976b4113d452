import { posix } from 'node:path';
import { at, itemsOf, textsOf, type Node } from '@codegenie/parsers';

/** The folders in which the `[tool]` tables of a pyproject.toml say that top-level modules are. */
export function moduleRootsIn(tool: Node | undefined): string[] {
  const stated = [
    at(tool, 'setuptools', 'package-dir', ''),
    at(tool, 'setuptools', 'packages', 'find', 'where'),
    ...itemsOf(at(tool, 'poetry', 'packages')).map((entry) => at(entry, 'from')),
    at(tool, 'pdm', 'build', 'package-dir'),
    at(tool, 'maturin', 'python-source'),
    at(tool, 'uv', 'build-backend', 'module-root'),
    at(tool, 'pytest', 'ini_options', 'pythonpath'),
    at(tool, 'pytest', 'pythonpath'),
  ];
  const packages = textsOf(at(tool, 'hatch', 'build', 'targets', 'wheel', 'packages'));
  return [...stated.flatMap(textsOf), ...packages.map((path) => posix.dirname(path))];
}
