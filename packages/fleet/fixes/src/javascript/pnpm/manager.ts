import { join, posix } from 'node:path';
import type { Files } from '../../files';
import type { Copy, Manager, Move, Workbench } from '../../recipe';
import { mappingIn, mappingOf, rcLines, stringOf, textIn, type Mapping } from '../../documents';
import { allowedIn } from '../copy';
import { overridesIn, withOverrides, type PackageAsker } from '../overrides';
import { allForced, withExactRanges } from '../pins';
import { openProject } from '../project';
import type { Project } from '../tool';
import { driftedIn, holdsFor, withoutOverrides } from './holds';

/** The settings that shape a lock or a layout. Others, such as `configDependencies`, can bring code. */
const SETTINGS = `
  allowNonAppliedPatches allowUnusedPatches allowedDeprecatedVersions autoInstallPeers blockExoticSubdeps catalog catalogs
  dedupeDirectDeps dedupeInjectedDeps dedupePeerDependents dedupePeers excludeLinksFromLockfile hoist hoistPattern
  ignoredOptionalDependencies injectWorkspacePackages linkWorkspacePackages lockfileIncludeTarballUrl minimumReleaseAge
  minimumReleaseAgeExclude minimumReleaseAgeStrict neverBuiltDependencies nodeLinker onlyBuiltDependencies overrides packageExtensions packages
  patchedDependencies peerDependencyRules peersSuffixMaxLength preferWorkspacePackages publicHoistPattern resolutionMode
  resolvePeersFromWorkspaceRoot shamefullyHoist sharedWorkspaceLockfile strictPeerDependencies trustPolicy
  trustPolicyExclude trustPolicyIgnoreAfter`
  .trim()
  .split(/\s+/);

const WORKSPACE = 'pnpm-workspace.yaml';
const HOOKS = ['.pnpmfile.cjs', '.pnpmfile.mjs', 'pnpmfile.js'];

/** With the format go the settings that a frozen install compares, in case the copy lacks one. */
const FORMAT =
  /^lockfileVersion: '?\d+\.?[3-9]?|^\w+Checksum: .*|^(?:settings|patchedDependencies|ignoredOptionalDependencies):\n(?: .*\n)+/gm;

/** From version 9, a lock says whether a hook had a part in it. Without that hook it fails the frozen check. */
function hooksOf(files: Files, file: string): string[] {
  const folder = posix.dirname(file);
  const lock = files.text(file);
  if (/^lockfileVersion: '?9/m.test(lock) && !/^pnpmfileChecksum:/m.test(lock)) return [];
  const named = [mappingIn(files, folder, WORKSPACE).pnpmfile].flat().map(stringOf);
  const inRc = rcLines(textIn(files, folder, '.npmrc')).find(([key]) => key === 'pnpmfile')?.[1];
  return [...named, inRc, ...HOOKS].flatMap((name) =>
    name && files.has(posix.join(folder, name)) ? name : [],
  );
}

/** pnpm locks its own tooling in a first document, which is no business of a fix. */
function splitLock(lock: string): { tooling: string; packages: string } {
  const [tooling = ''] = /^---\n[^]*?\n---\n/.exec(lock) ?? [];
  return { tooling, packages: lock.slice(tooling.length) };
}

function selectorOf({ name }: Move, asker: PackageAsker): string[] {
  return [`${asker.name}@${asker.version}>${asker.alias ?? name}`];
}

export function openPnpm(file: string, files: Files, workbench: Workbench): Manager {
  const folder = posix.dirname(file);
  const [hook] = hooksOf(files, file);
  const flags = ['--ignore-scripts', ...(hook ? [] : ['--ignore-pnpmfile'])];
  const relockArgs = ['install', '--lockfile-only', '--no-frozen-lockfile', ...flags];
  const inManifest = { file: posix.join(folder, 'package.json'), path: ['pnpm', 'overrides'] };
  const inWorkspace = { file: posix.join(folder, WORKSPACE), path: ['overrides'] };
  const asYarn = { ...inManifest, path: ['resolutions'] };
  const tablesFor = (version: string): (typeof asYarn)[] => {
    const major = parseInt(version);
    if (major >= 11) return [inWorkspace];
    return major === 10 ? [inManifest, inWorkspace, asYarn] : [inManifest, asYarn];
  };

  function configure(copy: Copy, current: Files): Record<string, string> {
    const settings = allowedIn(mappingIn(current, folder, WORKSPACE), SETTINGS);
    if (current.has(inWorkspace.file)) copy.write(inWorkspace.file, JSON.stringify(settings));
    if (hook && copy.isUntrusted)
      copy.write(posix.join(folder, hook), current.read(posix.join(folder, hook)));
    const own = {
      ...(hook && { pnpmfile: hook }),
      update_notifier: 'false',
      manage_package_manager_versions: 'false',
      package_manager_strict: 'false',
      package_import_method: 'copy',
      store_dir: join(copy.cache, 'pnpm-store'),
    };
    const named = Object.entries(own).flatMap(([key, value]) =>
      ['npm', 'pnpm'].map((tool) => [`${tool}_config_${key}`, value] as const),
    );
    return { ...Object.fromEntries(named), XDG_CACHE_HOME: copy.cache };
  }

  const drifting = new Set<string>();

  async function resolve(
    project: Project,
    current: Files,
    moves: readonly Move[],
  ): Promise<string> {
    const { tooling, packages } = splitLock(current.text(file));
    const tables = tablesFor(await project.version());
    const unmoved = [...drifting].filter((name) => !moves.some((move) => move.name === name));
    const holds = await holdsFor(project, current, unmoved);
    const held = withOverrides(current, holds, tables, selectorOf);
    const pinned = withOverrides(
      await withExactRanges(held, moves),
      allForced(moves),
      tables,
      selectorOf,
    );
    const moved = moves.length === 0 ? packages : await project.run(pinned, packages, relockArgs);
    const selectors = holds.flatMap((hold) =>
      hold.forced.flatMap((asker) => (asker.kind === 'package' ? selectorOf(hold, asker) : [])),
    );
    return tooling + withoutOverrides(await project.run(held, moved, relockArgs), selectors);
  }

  return openProject(file, files, workbench, {
    program: 'pnpm',
    user: ['.config/pnpm/rc', '.config/pnpm/auth.ini'],
    project: [WORKSPACE],
    runs: hook && `its ${hook}`,
    format: FORMAT,
    frozenArgs: ['install', '--frozen-lockfile', '--lockfile-only', ...flags],
    installArgs: ['install', '--frozen-lockfile', ...flags],
    tables: [inManifest, inWorkspace, asYarn],
    tablesFor,
    selectorOf,
    adaptManifest: (manifest): Mapping =>
      manifest.pnpm === undefined
        ? manifest
        : ({ ...manifest, pnpm: allowedIn(mappingOf(manifest.pnpm), SETTINGS) } as Mapping),
    adaptLock: (lock) => splitLock(lock).packages,
    configure,
    async relock(project, current, moves): Promise<string> {
      const lock = await resolve(project, current, moves);
      const overridden = overridesIn(current, tablesFor(await project.version())).map(
        ({ name }) => name,
      );
      const drifted = (await driftedIn(project, current, lock, moves)).filter(
        (name) => !drifting.has(name) && !overridden.includes(name),
      );
      for (const name of drifted) drifting.add(name);
      return drifted.length === 0 ? lock : resolve(project, current, moves);
    },
  });
}
