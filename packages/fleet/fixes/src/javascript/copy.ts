// What a JavaScript package manager gets to see: manifests, the lock, patches, and settings that we
// wrote ourselves. No settings file of the repository's is copied, since each can name code to run.
import type { Environment } from '@codegenie/exec-allowlist';
import { join, posix } from 'node:path';
import type { Files } from '../files';
import type { Copy } from '../recipe';
import {
  mappingIn,
  mappingOf,
  only,
  rcLines,
  stringOf,
  textIn,
  without,
  type Mapping,
} from '../documents';
import type { RegistrySettings } from './registry/settings';

/** The keys of a project's `.npmrc` that shape a lock or a layout, and can do nothing else. */
const NPMRC_KEYS = `
  auto-install-peers before dedupe-direct-deps dedupe-injected-deps dedupe-peer-dependents
  exclude-links-from-lockfile hoist hoist-pattern[] inject-workspace-packages install-links install-strategy
  legacy-peer-deps link-workspace-packages lockfile-include-tarball-url min-release-age minimum-release-age
  minimum-release-age-exclude[] node-linker peers-suffix-max-length prefer-dedupe prefer-workspace-packages
  public-hoist-pattern[] resolution-mode resolve-peers-from-workspace-root shamefully-hoist
  shared-workspace-lockfile strict-peer-dependencies strict-peer-deps`
  .trim()
  .split(/\s+/);

const SECTIONS = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
  'resolutions',
];
const SETTINGS =
  /(?:^|\/)(?:\.npmrc|\.yarnrc(?:\.yml)?|\.?bunfig\.toml|\.env[^/]*|\.corepack\.env|\.?pnpmfile\.[cm]?js|pnpm-workspace\.yaml|package\.json)$/;

/** Leaves out one that names a variable too, which the tool would fill in from its environment. */
export function allowedIn(settings: Mapping, keys: readonly string[]): Mapping {
  return only(
    settings,
    keys.filter((key) => !JSON.stringify(settings[key] ?? null).includes('${')),
  );
}

/** Every specifier in the manifests under `folder`, with the folder of its manifest. */
export function specifiersIn(files: Files, folder: string): { from: string; specifier: string }[] {
  const folders = files.list('**/package.json').map((file) => posix.dirname(file));
  return folders
    .filter((from) => folder === '.' || `${from}/`.startsWith(`${folder}/`))
    .flatMap((from) => {
      const manifest = mappingIn(files, from, 'package.json');
      const values = SECTIONS.flatMap((section) => Object.values(mappingOf(manifest[section])));
      return values.map((value) => ({ from, specifier: stringOf(value) ?? '' }));
    });
}

/** A lock can hold the digest of a `file:` folder or archive, and of a patch. */
export function localInputs(files: Files, folder: string): string[] {
  const paths = specifiersIn(files, folder).flatMap(({ from, specifier }) => {
    const path = /^(?:file:|(?=\.\.?\/))(.+)/.exec(specifier)?.[1];
    return path === undefined ? [] : posix.join(from, path).replace(/\/$/, '');
  });
  const isLocal = (file: string): boolean =>
    paths.some((path) => file === path || file.startsWith(`${path}/`));
  return files
    .list()
    .filter((file) => /\.(?:patch|diff)$/.test(file) || (isLocal(file) && !SETTINGS.test(file)));
}

/** A tool would fetch and run the one that `packageManager` names, from a registry that the repository chose. */
export function writeManifests(
  copy: Copy,
  files: Files,
  adapt: (manifest: Mapping) => Mapping,
): void {
  for (const file of files.list('**/package.json')) {
    const manifest = mappingIn(files, posix.dirname(file), 'package.json');
    const runtime = without(mappingOf(manifest.devEngines), ['packageManager']);
    const safe = {
      ...without(manifest, ['packageManager']),
      ...(manifest.devEngines !== undefined && { devEngines: runtime }),
    };
    // npm gives a lock the indentation of its manifest.
    const indent = /^[ \t]+(?=")/m.exec(files.text(file))?.[0] ?? '  ';
    copy.write(file, `${JSON.stringify(adapt(safe as Mapping), null, indent)}\n`);
  }
}

/** The settings that a copy may hold, which for the repository's own code have no login. */
export function settingsFor(copy: Copy, settings: RegistrySettings): RegistrySettings {
  return copy.isUntrusted
    ? { ...settings, logins: new Map(), proxy: settings.proxy?.replace(/\/\/[^/]*@/, '//') }
    : settings;
}

export function caFileIn(copy: Copy): string {
  return join(copy.home, 'ca.pem');
}

export function writeNpmrc(
  copy: Copy,
  files: Files,
  folder: string,
  { registry, scopes, logins, ca, proxy }: RegistrySettings,
): Environment {
  const lines = (settings: (readonly [string, string | undefined])[]): string =>
    settings.map(([key, value]) => (value ? `${key}=${value}\n` : '')).join('');
  const allowed = rcLines(textIn(files, folder, '.npmrc')).filter(
    ([key, value]) => NPMRC_KEYS.includes(key) && /^[\w@*/!.:+-]+$/.test(value),
  );
  copy.write(posix.join(folder, '.npmrc'), lines(allowed));
  if (ca) copy.write(caFileIn(copy), ca);
  const own = join(copy.home, '.npmrc');
  copy.write(
    own,
    lines([
      ['registry', registry],
      ...Array.from(scopes, ([scope, url]) => [`${scope}:registry`, url] as const),
      ...Array.from(
        logins,
        ([place, header]) =>
          [
            `${place}:${header.startsWith('Bearer ') ? '_authToken' : '_auth'}`,
            header.replace(/^\w+ /, ''),
          ] as const,
      ),
      ['cafile', ca && caFileIn(copy)],
      ['https-proxy', proxy],
    ]),
  );
  return { npm_config_userconfig: own, npm_config_globalconfig: join(copy.home, 'no-npmrc') };
}
