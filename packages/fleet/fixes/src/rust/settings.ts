// Cargo's registries. Of a repository's config only these and the resolver are kept: other keys,
// such as `build.rustc-wrapper` and `credential-provider`, name programs.
import { foldersAbove } from '@codegenie/answer-kit';
import { join } from 'node:path';
import {
  mappingIn,
  mappingOf,
  only,
  parseMapping,
  stringOf,
  tableAt,
  textIn,
  type Mapping,
} from '../documents';
import type { Files } from '../files';
import type { Workbench } from '../recipe';
import { textAt } from '../user/settings';

const CRATES_IO = 'registry+https://github.com/rust-lang/crates.io-index';

export interface CargoSettings {
  /** It holds the tokens. In a variable, one would also serve a name that is only spelt alike. */
  readonly config: Mapping;
  /** Where a source, as a lock writes it, is really read from. */
  resolve(source: string): {
    index?: string | undefined;
    token?: string | undefined;
    folder?: string | undefined;
  };
}

/** The tables of one kind, such as `registries`, with a later config's keys over an earlier one's. */
function merged(
  configs: readonly Mapping[],
  kind: string,
  keys: readonly string[],
): Record<string, Mapping> {
  const all = new Map<string, Mapping>();
  for (const [name, table] of configs.flatMap((config) => Object.entries(mappingOf(config[kind]))))
    all.set(name, { ...all.get(name), ...only(mappingOf(table), keys) });
  return Object.fromEntries(all);
}

export function cargoSettings({ env, home }: Workbench, files: Files, lock: string): CargoSettings {
  const folder = env.CARGO_HOME || join(home, '.cargo');
  const read = (name: string): Mapping =>
    parseMapping('.toml', textAt(folder, name) || textAt(folder, `${name}.toml`));
  const user = read('config');
  const variables = {
    registries: Object.fromEntries(
      Object.entries(env).flatMap(([key, index = '']) => {
        const name = /^CARGO_REGISTRIES_(\w+)_INDEX$/.exec(key)?.[1];
        return name ? [[name.toLowerCase().replaceAll('_', '-'), { index }]] : [];
      }),
    ),
  };
  const projects = foldersAbove(lock)
    .reverse()
    .flatMap((one) => [
      mappingIn(files, one, '.cargo/config.toml'),
      parseMapping('.toml', textIn(files, one, '.cargo/config')),
    ]);
  const configs = [user, ...projects, variables];
  const registries = merged(configs, 'registries', ['index']);
  const source = merged(configs, 'source', [
    'registry',
    'replace-with',
    'directory',
    'local-registry',
  ]);

  for (const [name, { index }] of Object.entries(
    merged([user, variables], 'registries', ['index']),
  )) {
    const saved = [read('credentials'), user].map((one) =>
      stringOf(tableAt(one, 'registries', name).token),
    );
    const token =
      env[`CARGO_REGISTRIES_${name.toUpperCase().replaceAll('-', '_')}_TOKEN`] ??
      saved.find(Boolean);
    if (token !== undefined && index !== undefined && registries[name]?.index === index)
      registries[name] = { index, token };
  }

  function resolve(written: string): ReturnType<CargoSettings['resolve']> {
    const own =
      written === CRATES_IO
        ? 'sparse+https://index.crates.io/'
        : written.replace(/^registry\+/, '');
    let name =
      written === CRATES_IO
        ? 'crates-io'
        : Object.keys(source).find((one) => source[one]?.registry === own);
    // No chain of replacements is longer than the list of them, unless it is a cycle.
    for (let left = Object.keys(source).length; left > 0; left--)
      name = stringOf(source[name ?? '']?.['replace-with']) ?? name;
    const last = { ...source[name ?? ''], ...registries[name ?? ''] };
    const index = stringOf(last.index ?? last.registry) ?? own;
    const token = stringOf(
      Object.values(registries).find((one) => one.index === index && one.token)?.token,
    );
    return { index, token, folder: stringOf(last.directory ?? last['local-registry']) };
  }

  const resolver = Object.fromEntries(
    configs.flatMap((one: Mapping) => Object.entries(mappingOf(one.resolver))),
  );
  const http = only(mappingOf(user.http), ['proxy', 'cainfo']);
  return { config: { registries, source, resolver, http } as Mapping, resolve };
}
