// The indexes that the user has set up for uv, pip and Poetry, and their logins.
import type { Environment } from '@codegenie/exec-allowlist';
import { join } from 'node:path';
import {
  listOf,
  mappingOf,
  only,
  parseMapping,
  stringOf,
  stringsOf,
  type Mapping,
} from '../documents';
import type { Workbench } from '../recipe';
import {
  loginAt,
  loginIn,
  netrcLogins,
  withoutLogin,
  withoutLogins,
  type Login,
} from '../user/logins';
import { platformConfigOf, textAt, variablesOf, xdgConfigOf } from '../user/settings';

export const PYPI = 'https://pypi.org/simple';

const UV_KEYS = [
  'index',
  'index-url',
  'extra-index-url',
  'index-strategy',
  'exclude-newer',
  'native-tls',
];
const UV_INDEXES = ['UV_DEFAULT_INDEX', 'UV_INDEX_URL', 'UV_INDEX', 'UV_EXTRA_INDEX_URL'];

export interface Indexes {
  /** In place of PyPI. */
  readonly main: string | undefined;
  readonly extra: readonly string[];
}

/** No address in it holds a login. */
export interface PythonSettings {
  readonly uv: Indexes;
  readonly pip: Indexes;
  readonly uvConfig: Mapping;
  readonly uvVariables: Environment;
  readonly logins: readonly Login[];
  readonly addresses: readonly string[];
}

interface Index {
  readonly url: string;
  readonly name?: string | undefined;
  readonly isMain?: boolean;
  readonly isExplicit?: boolean;
}

function variableFor(name = ''): string {
  return name.toUpperCase().replace(/\W/g, '_');
}

/** A list with spaces, in which an entry may be `name=address`. */
function listed(text: string | undefined, isMain = false): Index[] {
  return Array.from((text ?? '').matchAll(/(?:([\w.-]+)=)?(\S+)/g), ([, name, url = '']) => ({
    name,
    url,
    isMain,
  }));
}

function ofUv({ env }: Workbench, config: Mapping): Index[] {
  return [
    ...UV_INDEXES.flatMap((name, at) => listed(env[name], at < 2)),
    ...listOf(config.index)
      .map(mappingOf)
      .map((one) => ({
        url: stringOf(one.url) ?? '',
        name: stringOf(one.name),
        isMain: one.default === true,
        isExplicit: one.explicit === true,
      })),
    ...[mappingOf(config.pip), config].flatMap((table) => [
      ...listed(stringOf(table['index-url']), true),
      ...listed(stringsOf(table['extra-index-url']).join(' ')),
    ]),
  ];
}

function ofPip(workbench: Workbench): Index[] {
  const { env, home } = workbench;
  const text = [
    env.PIP_CONFIG_FILE ?? '',
    join(platformConfigOf(workbench), 'pip/pip.conf'),
    join(xdgConfigOf(workbench), 'pip/pip.conf'),
    join(home, '.pip/pip.conf'),
    '/etc/pip.conf',
  ]
    .map((path) => textAt(path))
    .join('\n');
  const valueOf = (key: string): string | undefined =>
    new RegExp(`^${key}[ \\t]*[=:](.*(?:\\r?\\n[ \\t]+\\S.*)*)`, 'm').exec(text)?.[1];
  return [
    ...listed(env.PIP_INDEX_URL ?? valueOf('index[-_]url'), true),
    ...listed(env.PIP_EXTRA_INDEX_URL ?? valueOf('extra[-_]index[-_]url')),
  ];
}

function poetryLogins(workbench: Workbench): Login[] {
  const { env } = workbench;
  const folder = env.POETRY_CONFIG_DIR || join(platformConfigOf(workbench), 'pypoetry');
  const tableOf = (file: string, key: string): Mapping =>
    mappingOf(parseMapping(file, textAt(folder, file))[key]);
  return Object.entries(tableOf('config.toml', 'repositories')).flatMap(([name, one]) => {
    const saved = mappingOf(tableOf('auth.toml', 'http-basic')[name]);
    const prefix = `POETRY_HTTP_BASIC_${variableFor(name)}`;
    return loginAt(
      stringOf(mappingOf(one).url),
      env[`${prefix}_USERNAME`] ?? stringOf(saved.username),
      env[`${prefix}_PASSWORD`] ?? stringOf(saved.password),
    );
  });
}

function indexesOf(all: readonly Index[]): Indexes {
  const urls = (isMain: boolean): string[] =>
    all
      .filter((one) => !one.isExplicit && (one.isMain ?? false) === isMain)
      .map(({ url }) => withoutLogin(url));
  return { main: urls(true)[0], extra: urls(false) };
}

export function pythonSettings(workbench: Workbench): PythonSettings {
  const { env } = workbench;
  const text = textAt(env.UV_CONFIG_FILE || join(xdgConfigOf(workbench), 'uv/uv.toml'));
  const uv = ofUv(workbench, parseMapping('uv.toml', text));
  const pip = ofPip(workbench);
  const all = [...uv, ...pip];
  // A login by name counts only where the user's own settings give that name its address.
  const logins = all.flatMap(({ url, name }) => {
    const prefix = `UV_INDEX_${variableFor(name)}`;
    return [...loginIn(url), ...loginAt(url, env[`${prefix}_USERNAME`], env[`${prefix}_PASSWORD`])];
  });
  return {
    uv: indexesOf(uv),
    pip: indexesOf(pip),
    uvConfig: only(parseMapping('uv.toml', withoutLogins(text)), UV_KEYS),
    uvVariables: Object.fromEntries(
      Object.entries(variablesOf(env, UV_INDEXES)).map(([name, value]) => [
        name,
        withoutLogins(value ?? ''),
      ]),
    ),
    logins: [...logins, ...poetryLogins(workbench), ...netrcLogins(workbench)],
    addresses: all.map(({ url }) => url),
  };
}
