import { goMod as modFormat, type GoMod } from '@codegenie/lockfiles/go/go-mod';
import { goWork as workFormat, type GoWork } from '@codegenie/lockfiles/go/go-work';
import { posix } from 'node:path';
import type { ImportRow } from '../facts';
import { foldersAround, isRelative, pathIn } from '../folders';
import type { Resolver, Sources } from '../language';
import { readManifests } from '../manifests';
import { inRepository, MOST_PARTS, NOT_FOUND, outside, type Resolution } from '../resolution';
import type { GoOutline } from './outline';

type Settings = ReadonlyMap<string, Partial<GoMod & GoWork>>;

/** The modules that one module can import, each with its folder if that is in the repository. */
type Visible = ReadonlyMap<string, string | null>;

function nearest(name: string, file: string, settings: Settings): string | undefined {
  return foldersAround(file)
    .map((folder) => pathIn(folder, name))
    .find((path) => settings.has(path));
}

/** The go.work that uses this go.mod, and every go.mod that it uses. */
function workspaceOf(goMod: string, settings: Settings): string[] {
  const goWork = nearest('go.work', goMod, settings) ?? '';
  const members = (settings.get(goWork)?.uses ?? []).map((folder) =>
    posix.join(goWork, '..', folder, 'go.mod'),
  );
  return members.includes(goMod) ? [...members, goWork] : [];
}

/** Later entries win: requirements, then replacements, then the modules being worked on. */
function visibleFrom(goMod: string, settings: Settings): Visible {
  const stated = [goMod, ...workspaceOf(goMod, settings)].flatMap((path) => {
    const found = settings.get(path);
    return found ? [{ ...found, home: posix.dirname(path) }] : [];
  });
  const visible = new Map<string, string | null>();
  for (const { module } of stated.flatMap(({ requirements = [] }) => requirements))
    visible.set(module, null);
  for (const { replacements = [], home } of stated) {
    for (const { module, target } of replacements) {
      const folder = target.replaceAll('\\', '/');
      if (!isRelative(folder)) continue;
      const path = pathIn(home, folder);
      visible.set(module, /^\.\.(?:\/|$)/.test(path) ? null : path);
    }
  }
  for (const { module, home } of stated) if (module !== undefined) visible.set(module, home);
  return visible;
}

function resolvePath(path: string, visible: Visible, folders: ReadonlySet<string>): Resolution {
  const parts = path.split('/', MOST_PARTS);
  let fallback = outside(path);
  for (let length = parts.length; length > 0; length -= 1) {
    const module = parts.slice(0, length).join('/');
    const home = visible.get(module);
    if (home === undefined) continue;
    if (home === null) return fallback === NOT_FOUND ? fallback : outside(module);
    const folder = pathIn(home, `.${path.slice(module.length)}`);
    if (folders.has(folder)) return inRepository(folder);
    fallback = NOT_FOUND;
  }
  return fallback;
}

export async function prepare({
  files,
  warnings,
}: Sources<GoOutline>): Promise<Resolver<GoOutline>> {
  const settings = new Map<string, GoMod | GoWork>([
    ...(await readManifests(files, modFormat, warnings)),
    ...(await readManifests(files, workFormat, warnings)),
  ]);
  const folders = new Set(files.list('**/*.go').map((file) => posix.dirname(file)));
  const known = new Map<string, Visible>();
  function importsOf(file: string, { imports }: GoOutline): ImportRow[] {
    const goMod = nearest('go.mod', file, settings) ?? '';
    const visible = known.get(goMod) ?? visibleFrom(goMod, settings);
    known.set(goMod, visible);
    return imports.map(({ path, line }): ImportRow => {
      const found = isRelative(path)
        ? inRepository([pathIn(posix.dirname(file), path)].find((folder) => folders.has(folder)))
        : resolvePath(path, visible, folders);
      return { file, line, specifier: path, kind: 'static', ...found };
    });
  }
  return { importsOf };
}
