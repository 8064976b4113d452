// Where packages come from. A repository may name registries, as plain addresses. Logins, proxies and
// certificates are only ever the user's, and each login is tied to its host.
import { CodegenieError } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import { readFile, realPathOf } from '@codegenie/safe-fs';
import { dirname, join } from 'node:path';
import type { Files } from '../../files';
import type { Workbench } from '../../recipe';
import { textIn } from '../../documents';
import {
  placeOf,
  PUBLIC_REGISTRY,
  settingsIn,
  settingsOfEnvironment,
  type Setting,
} from './sources';

export interface RegistrySettings {
  /** Each address ends in a slash. */
  readonly registry: string;
  /** By scope, with its `@`. */
  readonly scopes: ReadonlyMap<string, string>;
  /** The value of the `Authorization` header, by `//host/path/`. */
  readonly logins: ReadonlyMap<string, string>;
  /** The scopes, or `registry`, whose address the repository makes up from variables. */
  readonly unknown: readonly string[];
  readonly ca: string | undefined;
  readonly proxy: string | undefined;
}

/** A tool's own files, in the user's home and in the project. */
export interface ToolFiles {
  readonly program: string;
  readonly user: readonly string[];
  readonly project: readonly string[];
}

const REGISTRY_KEY = /^(?:@[\w.~-]+:)?registry$/;
const PLAIN_ADDRESS = /^https?:\/\/[\w.:[\]-]+(?:\/[\w./~%@:+-]*)?$/;
const LOOPBACK = /^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])[:/]/;

function textAt(path: string): string {
  const found = readFile(realPathOf(path) ?? path, 2 ** 24);
  return found.ok ? decodeText(found.value) : '';
}

function usersSettings({ env, home }: Workbench, { user }: ToolFiles): Setting[] {
  const global =
    env.npm_config_globalconfig ??
    env.NPM_CONFIG_GLOBALCONFIG ??
    join(dirname(process.execPath), '../etc/npmrc');
  const own = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG ?? join(home, '.npmrc');
  const expanded = (text: string): string =>
    text
      .replace(
        /\$\{(\w+)(?:\?|:?-([^}]*))?\}/g,
        (_, name: string, fallback?: string) => env[name] ?? fallback ?? '',
      )
      .replace(/"\$(\w+)"/g, (whole, name: string) =>
        env[name] === undefined ? whole : JSON.stringify(env[name]),
      );
  return [global, own, ...user.map((name) => join(home, name))].flatMap((path) =>
    settingsIn(path, expanded(textAt(path))),
  );
}

function loginsIn(settings: ReadonlyMap<string, string>): Map<string, string> {
  const logins = new Map<string, string>();
  for (const [key, value] of settings) {
    const [, place, field] = /^(\/\/.+):(_authToken|_auth|username)$/.exec(key) ?? [];
    if (place === undefined || value === '') continue;
    const password = Buffer.from(settings.get(`${place}:_password`) ?? '', 'base64').toString();
    const basic =
      field === 'username' ? Buffer.from(`${value}:${password}`).toString('base64') : value;
    logins.set(placeOf(place), field === '_authToken' ? `Bearer ${value}` : `Basic ${basic}`);
  }
  return logins;
}

/** An address of the user's may hold its login. */
function splitLogin([key, value]: Setting): Setting[] {
  const [, scheme, login, rest] =
    (REGISTRY_KEY.test(key) && /^(https?:\/\/)([^/]*)@(.*)$/.exec(value)) || [];
  if (login === undefined) return [[key, value]];
  const url = `${scheme ?? ''}${rest ?? ''}`;
  return [
    [key, url],
    [`${placeOf(url)}:_auth`, Buffer.from(decodeURIComponent(login)).toString('base64')],
  ];
}

/** A variable may be the whole address, which is then the user's. As a part of one, it could carry a token away. */
function wholeVariable(value: string, { env }: Workbench): string {
  const [, name, fallback] = /^\$\{(\w+)(?::?-([^}]*))?\}$/.exec(value) ?? [];
  return name === undefined ? value : (env[name] ?? fallback ?? value);
}

export function registrySettings(
  workbench: Workbench,
  files: Files,
  folder: string,
  tool: ToolFiles,
): RegistrySettings {
  const users = usersSettings(workbench, tool).flatMap(splitLogin);
  const named = ['.npmrc', ...tool.project]
    .flatMap((name) => settingsIn(name, textIn(files, folder, name)))
    .filter(([key]) => REGISTRY_KEY.test(key))
    .map(([key, value]): Setting => [key, wholeVariable(value, workbench)]);
  const projects = named.filter(([, value]) => PLAIN_ADDRESS.test(value));
  const fromEnvironment = settingsOfEnvironment(workbench.env, tool.program).flatMap(splitLogin);
  const all = new Map([...users, ...projects, ...fromEnvironment]);
  const logins = loginsIn(all);
  // Nor may a repository have a login sent in the clear.
  for (const [, url] of projects)
    if (url.startsWith('http:') && !LOOPBACK.test(url) && !users.some(([, own]) => own === url))
      for (const place of logins.keys())
        if (placeOf(url).split('/')[2] === place.split('/')[2]) logins.delete(place);
  const slashed = (url: string): string => url.replace(/\/?$/, '/');
  const scopes = [...all].filter(([key]) => key.startsWith('@') && REGISTRY_KEY.test(key));
  const cafile = all.get('cafile');
  return {
    registry: slashed(all.get('registry') ?? PUBLIC_REGISTRY),
    scopes: new Map(scopes.map(([key, url]) => [key.replace(':registry', ''), slashed(url)])),
    logins,
    unknown: named.flatMap(([key]) => (all.has(key) ? [] : key.replace(':registry', ''))),
    ca: (cafile && textAt(cafile)) || undefined,
    proxy: all.get('https-proxy') ?? all.get('proxy'),
  };
}

/** It never falls back on the public registry, where anyone can publish a private package's name. */
export function registryOf({ registry, scopes, unknown }: RegistrySettings, name: string): string {
  const [scope = ''] = name.split('/');
  if (unknown.includes(scope) || (unknown.includes('registry') && !scopes.has(scope)))
    throw new CodegenieError(
      'SETUP_NEEDED',
      `the repository's address for the registry of ${name} holds a variable or a login, and is not used`,
      'name that registry in your own .npmrc',
    );
  return scopes.get(scope) ?? registry;
}

export function loginFor({ logins }: RegistrySettings, url: string): string | undefined {
  const places = [...logins.keys()].filter((place) => placeOf(url).startsWith(place));
  return logins.get(places.sort((a, b) => b.length - a.length)[0] ?? '');
}
