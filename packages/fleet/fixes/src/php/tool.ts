// Runs Composer without scripts or plugins, and with the user's repositories and logins.
import { CodegenieError } from '@codegenie/errors';
import { applyEdits, modify, parseTree } from 'jsonc-parser';
import { join, posix } from 'node:path';
import { mappingOf, only, parseMapping, type Mapping } from '../documents';
import type { Files } from '../files';
import type { Workbench } from '../recipe';
import { fill, textFrom } from '../scratch/fill';
import { installationsOf } from '../user/installations';
import { isExposed, withoutLogins } from '../user/logins';
import { textAt, xdgConfigOf } from '../user/settings';

/** Others, such as `cafile` and `gitlab-domains`, decide who gets to see a login. */
const PROJECT_SETTINGS = ['platform', 'secure-http'];
const USER_SETTINGS = ['secure-http', 'cafile', 'capath', 'github-domains', 'gitlab-domains'];
const LOGINS = ['http-basic', 'bearer', 'github-oauth', 'gitlab-oauth', 'gitlab-token'];

export interface Outcome {
  readonly printed: string;
  readonly lock: string;
}

/**
 * Some events fire despite `--no-scripts`, so the scripts are taken out too. The rest keeps its text,
 * since the lock holds a hash of it.
 */
function inertManifest(text: string, file: string): string {
  const root = parseTree(text);
  const keys = (root?.children ?? []).map(({ children }): unknown => children?.[0]?.value);
  // Of two keys with one name, the first would be edited and Composer would read the last.
  if (root?.type !== 'object' || new Set(keys).size < keys.length)
    throw new CodegenieError(
      'SETUP_NEEDED',
      `${file} is not one object with distinct keys`,
      'run "composer validate"',
    );
  const config = only(mappingOf(parseMapping(file, text).config), PROJECT_SETTINGS);
  return Object.entries({ config, scripts: {} }).reduce(
    (current, [key, value]) => applyEdits(current, modify(current, [key], value, {})),
    text,
  );
}

/** For these Composer starts git, hg, svn or p4, with the repository's own arguments. */
function codeIn(manifest: Mapping, file: string): string | undefined {
  const { repositories } = manifest;
  const all = Array.isArray(repositories) ? repositories : Object.values(mappingOf(repositories));
  const isPlain = ({ type, options }: Mapping): boolean =>
    type === undefined ||
    type === 'package' ||
    type === 'path' ||
    (type === 'composer' && options === undefined);
  return all.map(mappingOf).every(isPlain)
    ? undefined
    : `what the repositories of ${file} call for`;
}

function usersFiles(workbench: Workbench, manifest: string): { config: object; auth: object } {
  const { env, home } = workbench;
  const folders = env.COMPOSER_HOME
    ? [env.COMPOSER_HOME]
    : [join(xdgConfigOf(workbench), 'composer'), join(home, '.composer')];
  const read = (name: string): string =>
    folders.map((folder) => textAt(folder, name)).find(Boolean) ?? '';
  const saved = parseMapping('.json', read('config.json'));
  const own = JSON.stringify(saved).match(/http:[^"]+/g) ?? [];
  const sources = [
    mappingOf(saved.config),
    ...[read('auth.json'), env.COMPOSER_AUTH ?? ''].map((text) => parseMapping('.json', text)),
  ];
  const named = JSON.stringify(parseMapping('.json', manifest));
  const auth = LOGINS.map((kind) => {
    const all = sources.flatMap((source) => Object.entries(mappingOf(source[kind])));
    return [
      kind,
      Object.fromEntries(all.filter(([host]) => !isExposed(host.replace(/:\d+$/, ''), named, own))),
    ] as const;
  });
  return {
    config: {
      ...only(saved, ['repositories']),
      config: only(mappingOf(saved.config), USER_SETTINGS),
    },
    auth: Object.fromEntries(auth),
  };
}

export function runComposer(
  workbench: Workbench,
  files: Files,
  lock: string,
  args: readonly string[],
): Promise<Outcome> {
  const cwd = posix.dirname(lock);
  const file = posix.join(cwd, 'composer.json');
  const manifest = inertManifest(files.text(file), file);
  const { config, auth } = usersFiles(workbench, manifest);
  return workbench.inCopy(
    async (copy) => {
      // The others are for `path` repositories.
      fill(copy, files, [lock, ...files.list('**/composer.json')]);
      copy.write(file, manifest);
      const settings = JSON.stringify(config);
      copy.write(
        join(copy.home, 'config.json'),
        copy.isUntrusted ? withoutLogins(settings) : settings,
      );
      if (!copy.isUntrusted) copy.write(join(copy.home, 'auth.json'), JSON.stringify(auth));
      const printed = await copy.run(
        'composer',
        [...args.slice(0, 1), '--no-scripts', '--no-plugins', '--no-interaction', ...args.slice(1)],
        {
          cwd,
          readable: installationsOf(workbench, ['php', 'composer']),
          env: {
            COMPOSER_HOME: copy.home,
            COMPOSER_CACHE_DIR: join(copy.cache, 'composer'),
            COMPOSER_ALLOW_SUPERUSER: '1',
          },
        },
      );
      return { printed, lock: textFrom(copy, lock) };
    },
    { runs: codeIn(parseMapping(file, manifest), file) },
  );
}
