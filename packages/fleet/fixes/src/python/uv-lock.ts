import { posix } from 'node:path';
import { stringify } from 'smol-toml';
import {
  listOf,
  mappingIn,
  mappingOf,
  only,
  parseMapping,
  stringOf,
  stringsOf,
  tableAt,
  type Mapping,
} from '../documents';
import type { Files } from '../files';
import type { Copy, Manager, Move, Workbench } from '../recipe';
import { fill, textFrom } from '../scratch/fill';
import { inertProject, isSelfContained, pointsOutside, UV_SETTINGS } from './pyproject';
import { canonical } from './rules';
import { PYPI, pythonSettings } from './settings';
import { openIndex } from './simple-index';
import { runUv, upgradeFlags, uvVersion, type Pin } from './uv';
import { requirementsInUse } from './uv-markers';

function entriesIn(files: Files, file: string): Mapping[] {
  return listOf(parseMapping('uv.toml', files.text(file)).package).map(mappingOf);
}

function folderOf(entry: Mapping, root: string): string | undefined {
  const { editable, virtual, directory } = mappingOf(entry.source);
  const path = stringOf(editable ?? virtual ?? directory);
  return path === undefined || posix.isAbsolute(path) ? path : posix.join(root, path, '.');
}

/** The code that uv has to run to learn what some entry needs. */
function codeIn(entries: readonly Mapping[], files: Files, root: string): string | undefined {
  for (const entry of entries) {
    const folder = folderOf(entry, root);
    if (folder === undefined && listOf(entry.wheels).length === 0)
      return `the build of ${stringOf(entry.name) ?? ''}, which has no wheel`;
    if (folder !== undefined && !isSelfContained(files, posix.join(folder, 'pyproject.toml')))
      return `the build backend of ${posix.join(folder, 'pyproject.toml')}, whose metadata is not all written out`;
  }
  return undefined;
}

function pinsFor(entries: readonly Mapping[], moves: readonly Move[]): Pin[] {
  return entries.flatMap((entry) => {
    const name = stringOf(entry.name) ?? '';
    const locked = stringOf(entry.version) ?? '';
    const own = moves.filter((move) => canonical(move.name) === name);
    const markers = stringsOf(entry['resolution-markers']).map((one) => `(${one})`);
    const version = own.find(({ from }) => from === locked)?.to ?? locked;
    return own.length === 0 ? [] : { name, version, marker: markers.join(' or ') || undefined };
  });
}

export function openUv(file: string, first: Files, workbench: Workbench): Manager {
  const root = posix.dirname(file);
  const entries = entriesIn(first, file);
  const settings = pythonSettings(workbench);
  const runs = codeIn(entries, first, root);
  const index = openIndex(workbench, settings, (name) => {
    const source = entries.find((entry) => entry.name === name)?.source;
    const locked = stringOf(mappingOf(source).registry) ?? PYPI;
    return [locked === PYPI ? (settings.uv.main ?? PYPI) : locked];
  });

  function uv(files: Files, copy: Copy, args: readonly string[]): Promise<string> {
    const written = new Map([[file, files.text(file)]]);
    if (copy.isUntrusted) fill(copy, files, files.list());
    else {
      fill(copy, files, files.list('**/*.whl'));
      for (const path of files.list('**/pyproject.toml')) {
        const entry = entries.find((one) => folderOf(one, root) === posix.dirname(path));
        const isPackage = entry && !('virtual' in mappingOf(entry.source));
        const pyproject = mappingIn(files, '.', path);
        if (!pointsOutside(pyproject, posix.dirname(path)))
          written.set(path, inertProject(pyproject, isPackage));
      }
      const config = posix.join(root, 'uv.toml');
      if (files.has(config))
        written.set(config, stringify(only(mappingIn(files, '.', config), UV_SETTINGS)));
    }
    for (const [path, text] of written) copy.write(path, text);
    return runUv(copy, workbench, settings, {
      cwd: root,
      args: copy.isUntrusted ? args : [...args, '--no-build'],
      naming: [...written.values()].join('\n'),
      env: settings.uvVariables,
    });
  }

  return {
    ...index.registry,
    requirementsOf: async (name, version) =>
      requirementsInUse(
        await index.allRequirementsOf(name, version),
        entries.filter((entry) => entry.name === canonical(name)),
      ),
    overridesOf: (name, files) =>
      ['override-dependencies', 'constraint-dependencies']
        .flatMap((key) =>
          stringsOf(tableAt(mappingIn(files, root, 'pyproject.toml'), 'tool', 'uv')[key]),
        )
        .flatMap((text) => {
          const [, named = '', range = ''] = /^([\w.-]+)\s*([<>=!~][^;]*)$/.exec(text) ?? [];
          return canonical(named) === name
            ? { file: posix.join(root, 'pyproject.toml'), range }
            : [];
        }),
    findTool: () => uvVersion(workbench),
    relock: (files, moves) =>
      workbench.inCopy(
        async (copy) => {
          await uv(files, copy, ['lock', ...upgradeFlags(pinsFor(entriesIn(files, file), moves))]);
          return files.withText(file, textFrom(copy, file));
        },
        { runs },
      ),
    async checkFrozen(files): Promise<string> {
      await workbench.inCopy((copy) => uv(files, copy, ['lock', '--check']), { runs });
      return 'uv lock --check';
    },
    installRuns: runs,
    async install(files, copy): Promise<void> {
      await uv(files, copy, ['sync', '--frozen', '--all-packages', '--no-install-local']);
    },
  };
}
