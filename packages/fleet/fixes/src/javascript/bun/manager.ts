import { join, posix } from 'node:path';
import type { Files } from '../../files';
import type { Manager, Move, Workbench } from '../../recipe';
import { mappingIn, mappingOf, only } from '../../documents';
import { withOverrides, type PackageAsker } from '../overrides';
import { allForced, withExactRanges } from '../pins';
import { openProject } from '../project';

/** Of `[install]` in bunfig.toml. Others, such as `security.scanner`, name code. */
const SETTINGS = [
  'linker',
  'linkWorkspacePackages',
  'minimumReleaseAge',
  'minimumReleaseAgeExcludes',
  'optional',
  'peer',
];
const RELOCK = ['install', '--lockfile-only', '--ignore-scripts'];

const FORMAT = /"lockfileVersion": \d+/;

/** An override for one parent needs a recent Bun and a lock of version 3, so it is only for a package with several copies. */
function selectorIn(lock: string, { name }: Move, asker: PackageAsker): string[] {
  const versions = lock
    .split(`["${name}@`)
    .slice(1)
    .map((rest) => rest.slice(0, rest.indexOf('"')));
  return [
    ...(new Set(versions).size > 1 ? [`${asker.name}@${asker.version}`] : []),
    asker.alias ?? name,
  ];
}

/** Bun writes an empty address for the public registry, and a whole one for a mirror. */
function withoutMirror(before: string, after: string, mirror: string): string {
  if (before.includes(`"${mirror}`)) return after;
  return after.replace(/(": \["[^"]+", ")(https?:[^"]+)"/g, (whole, start: string, url: string) =>
    url.startsWith(mirror) ? `${start}"` : whole,
  );
}

export function openBun(file: string, files: Files, workbench: Workbench): Manager {
  const folder = posix.dirname(file);
  const tables = ['overrides', 'resolutions'].map((key) => ({
    file: posix.join(folder, 'package.json'),
    path: [key],
  }));
  const selectorOf = (move: Move, asker: PackageAsker): string[] =>
    selectorIn(files.text(file), move, asker);
  return openProject(file, files, workbench, {
    program: 'bun',
    user: ['.bunfig.toml', '.config/.bunfig.toml'],
    project: ['bunfig.toml'],
    frozenArgs: ['install', '--frozen-lockfile', '--dry-run', '--ignore-scripts'],
    installArgs: ['install', '--frozen-lockfile', '--ignore-scripts', '--backend=copyfile'],
    tables,
    selectorOf,
    configure(copy, current): Record<string, string> {
      const settings = Object.entries(
        only(mappingOf(mappingIn(current, folder, 'bunfig.toml').install), SETTINGS),
      );
      const lines = settings.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
      copy.write(posix.join(folder, 'bunfig.toml'), `[install]\n${lines.join('')}`);
      return { BUN_INSTALL_CACHE_DIR: join(copy.cache, 'bun'), DO_NOT_TRACK: '1' };
    },
    async relock(project, current, moves): Promise<string> {
      const before = current.text(file);
      const pinned = withOverrides(
        await withExactRanges(current, moves),
        allForced(moves),
        tables,
        selectorOf,
      );
      const moved = moves.length === 0 ? before : await project.run(pinned, before, RELOCK);
      const after = withoutMirror(
        before,
        await project.run(current, moved, RELOCK),
        project.settings.registry,
      );
      // The pins raise the lock's version, and Bun does not lower it all the way again.
      return after.includes('"lockfileVersion": 3')
        ? after
        : after.replace(FORMAT, FORMAT.exec(before)?.[0] ?? '$&');
    },
  });
}
