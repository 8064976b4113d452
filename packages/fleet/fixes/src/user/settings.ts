// The user's own settings, which no tool can see from the empty home of a scratch copy.
import type { Environment } from '@codegenie/exec-allowlist';
import { decodeText } from '@codegenie/parsers/text';
import { readFile, realPathOf } from '@codegenie/safe-fs';
import { join } from 'node:path';
import type { Workbench } from '../recipe';

/** Empty for a file that is missing. */
export function textAt(...parts: string[]): string {
  const path = join(...parts);
  const found = readFile(realPathOf(path) ?? path, 2 ** 24);
  return found.ok ? decodeText(found.value) : '';
}

export function xdgConfigOf({ env, home }: Pick<Workbench, 'env' | 'home'>): string {
  return env.XDG_CONFIG_HOME || join(home, '.config');
}

/** For the tools that follow the platform's convention, and not XDG's everywhere. */
export function platformConfigOf(user: Pick<Workbench, 'env' | 'home'>): string {
  return process.platform === 'darwin'
    ? join(user.home, 'Library/Application Support')
    : xdgConfigOf(user);
}

export function variablesOf(env: Environment, names: readonly string[]): Environment {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}
