// Poetry has no switch against building a source distribution, so it always runs in the sandbox.
import { CodegenieError } from '@codegenie/errors';
import { join, posix } from 'node:path';
import { stringify } from 'smol-toml';
import { listOf, mappingOf, parseMapping, stringOf, type Mapping } from '../documents';
import type { Files } from '../files';
import type { Copy, Manager, Move, Workbench } from '../recipe';
import { fill, textFrom } from '../scratch/fill';
import { installationsOf } from '../user/installations';
import { canonical } from './rules';
import { PYPI, pythonSettings } from './settings';
import { openIndex } from './simple-index';

const FORMAT = /^lock-version = .*/m;
const RUNS = 'the setup.py of any package that has no wheel';
/** These configure Poetry itself, and can name its plugins and its Python. */
const OWN_FILES = /(?:^|\/)(?:poetry\.toml|\.python-version|\.poetry\/.*|\.venv\/.*)$/;

function entriesIn(files: Files, file: string): Mapping[] {
  return listOf(parseMapping('poetry.toml', files.text(file)).package).map(mappingOf);
}

function entryOf(entries: readonly Mapping[], name: string, version?: string): Mapping {
  const isIt = (one: Mapping): boolean =>
    canonical(stringOf(one.name) ?? '') === name && (version ?? one.version) === one.version;
  return entries.find(isIt) ?? {};
}

/** A group of exact versions, to append to pyproject.toml for one run. `poetry update` would take the newest. */
function pinsFor(entries: readonly Mapping[], moves: readonly Move[]): string {
  const dependencies: Record<string, object[]> = {};
  for (const { name, from, to } of moves) {
    const entry = entryOf(entries, name, from);
    const source = stringOf(mappingOf(entry.source).reference);
    const markers = stringOf(entry.markers) ?? stringOf(Object.values(mappingOf(entry.markers))[0]);
    const where = markers !== undefined && !markers.includes('extra') && { markers };
    (dependencies[name] ??= []).push({ version: `==${to}`, ...(source && { source }), ...where });
  }
  return stringify({ tool: { poetry: { group: { 'codegenie-pins': { dependencies } } } } });
}

export function openPoetry(file: string, first: Files, workbench: Workbench): Manager {
  const cwd = posix.dirname(file);
  const manifest = posix.join(cwd, 'pyproject.toml');
  const entries = entriesIn(first, file);
  const { registry } = openIndex(workbench, pythonSettings(workbench), (name) => [
    stringOf(mappingOf(entryOf(entries, name).source).url) ?? PYPI,
  ]);

  const poetry = (copy: Copy, ...args: string[]): Promise<string> =>
    copy.run('poetry', [...args, '--no-plugins', '--no-interaction'], {
      cwd,
      readable: installationsOf(workbench, ['poetry', 'python3', 'python']),
      env: {
        POETRY_CACHE_DIR: join(copy.cache, 'poetry'),
        POETRY_KEYRING_ENABLED: 'false',
        POETRY_VIRTUALENVS_CREATE: 'false',
      },
    });

  function inProject<Value>(files: Files, work: (copy: Copy) => Promise<Value>): Promise<Value> {
    return workbench.inCopy(
      (copy) => {
        fill(
          copy,
          files,
          files.list().filter((path) => !OWN_FILES.test(path)),
        );
        return work(copy);
      },
      { runs: RUNS },
    );
  }

  let found: Promise<string> | undefined;
  const findTool = (): Promise<string> =>
    (found ??= workbench.inCopy(async (copy) => {
      const printed = await copy.run('poetry', ['--version', '--no-plugins']);
      return `poetry ${/\d[\w.]*/.exec(printed)?.[0] ?? ''}`;
    }));

  return {
    ...registry,
    findTool,
    async relock(files, moves): Promise<Files> {
      // Before version 2, Poetry updates everything unless it is told not to.
      const lock = (await findTool()).startsWith('poetry 1.') ? ['lock', '--no-update'] : ['lock'];
      return inProject(files, async (copy) => {
        if (moves.length > 0) {
          copy.write(
            manifest,
            `${files.text(manifest)}\n${pinsFor(entriesIn(files, file), moves)}`,
          );
          await poetry(copy, ...lock);
          copy.write(manifest, files.read(manifest));
        }
        await poetry(copy, ...lock);
        const after = textFrom(copy, file);
        if (FORMAT.exec(after)?.[0] === FORMAT.exec(files.text(file))?.[0])
          return files.withText(file, after);
        throw new CodegenieError(
          'SETUP_NEEDED',
          `${await findTool()} would write ${file} in another format`,
          'run "poetry lock" and commit the lock, or put the version that wrote it on PATH',
        );
      });
    },
    async checkFrozen(files): Promise<string> {
      await inProject(files, (copy) => poetry(copy, 'check', '--lock'));
      return 'poetry check --lock';
    },
  };
}
