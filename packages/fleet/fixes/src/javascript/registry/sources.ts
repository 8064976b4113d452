// Each tool's way of naming registries and logins, brought to the keys of an `.npmrc`.
import { mappingOf, parseMapping, rcLines, stringOf, type Mapping } from '../../documents';

export type Setting = readonly [key: string, value: string];

const LOGIN_KEYS = ['_authToken', '_auth', 'username', '_password'];

export const PUBLIC_REGISTRY = 'https://registry.npmjs.org/';

/** `https://host/path/` as `//host/path/`, which is how a login names its registry. */
export function placeOf(url: string): string {
  return url.replace(/^https?:/, '').replace(/\/?$/, '/');
}

/** A login that names no registry is for the one that its own file names, whichever a repository picks. */
function bound(settings: readonly Setting[]): Setting[] {
  const place = placeOf(settings.findLast(([key]) => key === 'registry')?.[1] ?? PUBLIC_REGISTRY);
  return settings.map(([key, value]) => [
    LOGIN_KEYS.includes(key) ? `${place}:${key}` : key,
    value,
  ]);
}

function present(settings: Readonly<Record<string, string | undefined>>): Setting[] {
  return Object.entries(settings).flatMap(([key, value]): Setting[] =>
    value ? [[key, value]] : [],
  );
}

function base64(text: string | undefined): string | undefined {
  return text && Buffer.from(text).toString('base64');
}

function berryLogin(url: string, { npmAuthToken, npmAuthIdent }: Mapping): Setting[] {
  const ident = stringOf(npmAuthIdent);
  return present({
    [`${placeOf(url)}:_authToken`]: stringOf(npmAuthToken),
    [`${placeOf(url)}:_auth`]: ident?.includes(':') ? base64(ident) : ident,
  });
}

function fromBerry(rc: Mapping): Setting[] {
  const registry = stringOf(rc.npmRegistryServer);
  return [
    ...present({
      registry,
      cafile: stringOf(rc.httpsCaFilePath ?? rc.caFilePath),
      'https-proxy': stringOf(rc.httpsProxy),
    }),
    ...berryLogin(registry ?? PUBLIC_REGISTRY, rc),
    ...Object.entries(mappingOf(rc.npmRegistries)).flatMap(([url, one]) =>
      berryLogin(url, mappingOf(one)),
    ),
    ...Object.entries(mappingOf(rc.npmScopes)).flatMap(([scope, one]) => {
      const url = stringOf(mappingOf(one).npmRegistryServer);
      return [
        ...present({ [`@${scope}:registry`]: url }),
        ...berryLogin(url ?? registry ?? PUBLIC_REGISTRY, mappingOf(one)),
      ];
    }),
  ];
}

function fromBun({ install }: Mapping): Setting[] {
  const { registry, scopes } = mappingOf(install);
  const named = Object.entries(mappingOf(scopes)).map(
    ([scope, one]) => [`@${scope.replace(/^@/, '')}:registry`, one] as const,
  );
  return [['registry', registry] as const, ...named].flatMap(([key, one]) => {
    const { token, username, password, url: written } = mappingOf(one);
    const url = stringOf(written ?? one);
    const place = placeOf(url ?? PUBLIC_REGISTRY);
    const login =
      typeof username === 'string' ? `${username}:${stringOf(password) ?? ''}` : undefined;
    return present({
      [key]: url,
      [`${place}:_authToken`]: stringOf(token),
      [`${place}:_auth`]: base64(login),
    });
  });
}

function fromPnpm({ registry, registries }: Mapping): Setting[] {
  const named = Object.entries(mappingOf(registries)).map(
    ([scope, url]) =>
      [scope === 'default' ? 'registry' : `${scope}:registry`, stringOf(url)] as const,
  );
  return present({ registry: stringOf(registry), ...Object.fromEntries(named) });
}

const READERS: Readonly<Record<string, (mapping: Mapping) => Setting[]>> = {
  '.yarnrc.yml': fromBerry,
  'bunfig.toml': fromBun,
  'pnpm-workspace.yaml': fromPnpm,
};

export function settingsIn(name: string, text: string): Setting[] {
  const read = Object.entries(READERS).find(([ending]) => name.endsWith(ending))?.[1];
  return read ? read(parseMapping(name, text)) : bound(rcLines(text));
}

export function settingsOfEnvironment(
  env: Readonly<Record<string, string | undefined>>,
  program: string,
): Setting[] {
  const npm = Object.entries(env).flatMap(([name, value]): Setting[] => {
    const key = /^p?npm_config_(.+)/i.exec(name)?.[1];
    if (key === undefined || !value) return [];
    return [[key.startsWith('//') ? key : key.toLowerCase().replace(/(?!^)_/g, '-'), value]];
  });
  if (program === 'bun')
    return [
      ...npm,
      ...bound(present({ registry: env.BUN_CONFIG_REGISTRY, _authToken: env.BUN_CONFIG_TOKEN })),
    ];
  if (program !== 'yarn') return npm;
  const registry = env.YARN_NPM_REGISTRY_SERVER ?? env.YARN_REGISTRY;
  return [...npm, ...bound(present({ registry, _authToken: env.YARN_NPM_AUTH_TOKEN }))];
}
