import { join, posix } from 'node:path';
import type { Files } from '../../files';
import type { Manager, Workbench } from '../../recipe';
import { gitDependencyIn } from '../git-dependencies';
import { openProject } from '../project';
import type { Project } from '../tool';
import { integrityIn, requiredIn } from '../registry/client';
import { splitAlias, splitDescriptor } from '../specifiers';
import { rekey, type Dialect } from './blocks';

const FLAGS = ['--ignore-scripts', '--ignore-engines', '--non-interactive', '--no-progress'];

function section(title: string, ranges: Readonly<Record<string, string>> = {}): string {
  const lines = Object.entries(ranges).map(
    ([name, range]) => `    "${name}" ${JSON.stringify(range)}\n`,
  );
  return lines.length === 0 ? '' : `  ${title}:\n${lines.join('')}`;
}

function dialectOf({ registry }: Project): Dialect {
  return {
    holds({ descriptors, body }, name, version): boolean {
      const [key, range] = splitDescriptor(descriptors[0] ?? '');
      return (
        (splitAlias(range).name ?? key) === name &&
        /^ {2}version "?([^"\n]*)/m.exec(body)?.[1] === version
      );
    },
    descriptorsOf: (key, range) => [`${key}@${range}`],
    keyOf: (descriptors) => descriptors.map((one) => JSON.stringify(one)).join(', '),
    async bodyOf({ name, to }): Promise<string> {
      const manifest = await registry.manifestOf(name, to);
      const { tarball = '', shasum } = manifest.dist;
      const fields = {
        version: to,
        resolved: shasum ? `${tarball}#${shasum}` : tarball,
        integrity: integrityIn(manifest),
      };
      const lines = Object.entries(fields).map(([key, value]) =>
        value ? `  ${key} ${JSON.stringify(value)}\n` : '',
      );
      return (
        lines.join('') +
        section('dependencies', requiredIn(manifest)) +
        section('optionalDependencies', manifest.optionalDependencies)
      );
    },
  };
}

export function openClassic(file: string, files: Files, workbench: Workbench): Manager {
  return openProject(file, files, workbench, {
    program: 'yarn',
    user: ['.yarnrc'],
    project: ['.yarnrc'],
    runs: gitDependencyIn(files, file),
    frozenArgs: ['install', '--frozen-lockfile', ...FLAGS],
    installArgs: ['install', '--frozen-lockfile', ...FLAGS],
    tables: [{ file: posix.join(posix.dirname(file), 'package.json'), path: ['resolutions'] }],
    selectorOf: ({ name }, asker) => [`**/${asker.name}/${asker.alias ?? name}`],
    suits: (version) => version.startsWith('1.'),
    configure: ({ cache }, _, { registry }) => ({
      YARN_IGNORE_PATH: '1',
      YARN_REGISTRY: registry,
      YARN_CACHE_FOLDER: join(cache, 'yarn'),
      YARN_DISABLE_SELF_UPDATE_CHECK: 'true',
      npm_config_always_auth: 'true',
    }),
    // Yarn 1 cannot lock without installing.
    async relock(project, current, moves): Promise<string> {
      const rekeyed = await rekey(current.text(file), moves, dialectOf(project));
      // Without `--force`, it leaves a lock that has all that it needs as it is, unsorted.
      return project.run(current, rekeyed, [
        'install',
        ...FLAGS,
        ...(moves.length > 0 ? ['--force'] : []),
      ]);
    },
  });
}
