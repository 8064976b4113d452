import { CodegenieError } from '@codegenie/errors';
import { join, posix } from 'node:path';
import type { Files } from '../../files';
import type { Manager, Move, Workbench } from '../../recipe';
import { without } from '../../documents';
import { registriesIn } from '../lock-style';
import { overridesIn, type Table } from '../overrides';
import { openProject } from '../project';
import type { Project } from '../tool';
import { splice } from './splice';
import { parseLock, printLock, unmetIn } from './tree';
import { MARKER, withMarker, withoutMarker } from './workspaces';

const FLAGS = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier', '--git=git'];
const NAME = /^\{\s*"name": ".*"/;

function tableIn(folder: string): Table {
  return { file: posix.join(folder, 'package.json'), path: ['overrides'] };
}

async function relock(
  project: Project,
  files: Files,
  moves: readonly Move[],
  style: readonly string[],
): Promise<string> {
  const text = files.text(project.file);
  const flags = ['--package-lock-only', ...FLAGS, ...style];
  if (moves.length === 0) return project.run(files, text, ['install', ...flags]);
  const lock = parseLock(text);
  const known = new Set(unmetIn(lock.packages ?? {}).map(({ message }) => message));
  const overridden = overridesIn(files, [tableIn(project.folder)]).map(({ name }) => name);
  const newlyUnmet = (next: string): ReturnType<typeof unmetIn> =>
    unmetIn(parseLock(next).packages ?? {}).filter(
      ({ key, message }) => !known.has(message) && !overridden.includes(key),
    );

  await splice(lock, moves, project.registry);
  const first = await project.run(files, printLock(lock, text), ['install', ...flags]);
  const passedOver = newlyUnmet(first).map(({ path }) => path);
  if (passedOver.length === 0) return first;
  const marked = printLock(withMarker(parseLock(first), passedOver), text);
  const mended = withoutMarker(await project.run(files, marked, ['update', MARKER, ...flags]));
  const second = await project.run(files, printLock(mended, text), ['install', ...flags]);
  const entries = parseLock(second).packages;
  const unmet = newlyUnmet(second).find(
    ({ path, key }) => entries?.[path]?.dependencies?.[key] !== undefined,
  );
  if (unmet === undefined) return second;
  throw new CodegenieError(
    'CHECK_FAILED',
    `${unmet.message}, which npm did not lock`,
    'make this change by hand, and review it',
  );
}

export function openNpm(file: string, files: Files, workbench: Workbench): Manager {
  const lock = files.text(file);
  const style = [
    `--lockfile-version=${/"lockfileVersion":\s*([123])/.exec(lock)?.[1] ?? '1'}`,
    `--omit-lockfile-registry-resolved=${String(registriesIn(lock).length === 0)}`,
  ];
  return openProject(file, files, workbench, {
    program: 'npm',
    user: [],
    project: [],
    frozenArgs: ['ci', '--dry-run', ...FLAGS],
    installArgs: ['ci', ...FLAGS],
    tables: [tableIn(posix.dirname(file))],
    selectorOf: ({ name }, asker) => [asker.name, asker.alias ?? `${name}@${asker.range ?? '*'}`],
    suits: (version) => parseInt(version) >= 7,
    adaptManifest: (manifest) => without(manifest, ['devEngines']),
    configure: ({ cache }) => ({ npm_config_cache: join(cache, 'npm') }),
    async relock(project, current, moves): Promise<string> {
      // Where the manifest has no name, npm writes that of the folder, which is the copy's.
      const name = NAME.exec(lock)?.[0];
      return (await relock(project, current, moves, style)).replace(
        NAME,
        (written) => name ?? written,
      );
    },
  });
}
