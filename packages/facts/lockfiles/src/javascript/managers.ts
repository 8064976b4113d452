import { fileIn } from '../folders';
import type { CommandName, Commands } from '../model';
import type { Repository } from '../repository';
import type { PackageJson } from './package-json';

const MANAGERS = ['pnpm', 'yarn', 'bun', 'npm'] as const;

type ManagerName = (typeof MANAGERS)[number];

// In the order in which they win where nothing decides. npm's come late, since they are the ones
// that appear by accident, and the one that cannot be read is last.
export const LOCK_NAMES = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['bun.lock', 'bun'],
  ['yarn.lock', 'yarn'],
  ['npm-shrinkwrap.json', 'npm'],
  ['package-lock.json', 'npm'],
  ['bun.lockb', 'bun'],
] as const;

export type LockName = (typeof LOCK_NAMES)[number][0];

/** How one folder is installed. */
export interface Manager {
  readonly name: ManagerName;
  /** These two only where the manifest names it. */
  readonly version: string | undefined;
  readonly major: number | undefined;
  /** Yarn 2 or later, by the version that is named or else by its settings file. */
  readonly isBerry: boolean;
  /** The locks in the folder, the winner first. */
  readonly locks: readonly LockName[];
  readonly install: string;
}

const FROZEN_INSTALL = {
  npm: 'npm ci',
  pnpm: 'pnpm install --frozen-lockfile',
  // Berry takes this as well, so it is the safe one where the version is unknown.
  yarn: 'yarn install --frozen-lockfile',
  bun: 'bun install --frozen-lockfile',
};

export function managerIn(
  repository: Repository,
  folder: string,
  manifest: PackageJson | undefined,
): Manager {
  const has = (name: string): boolean => repository.has(fileIn(folder, name));
  const declared = MANAGERS.find((name) => name === manifest?.packageManager?.name);
  const configured = has('pnpm-workspace.yaml') ? 'pnpm' : has('.yarnrc.yml') ? 'yarn' : undefined;
  const present = LOCK_NAMES.filter(
    ([file]) => has(file) && !(file === 'bun.lockb' && has('bun.lock')),
  );
  const winner = present.find(([, owner]) => owner === (declared ?? configured)) ?? present[0];
  const name = declared ?? winner?.[1] ?? configured ?? 'npm';
  const version = declared && manifest?.packageManager?.version;
  const digits = /\d+/.exec(version ?? '')?.[0];
  const major = digits === undefined ? undefined : Number(digits);
  const isBerry = name === 'yarn' && (major === undefined ? has('.yarnrc.yml') : major > 1);
  const frozen = isBerry ? 'yarn install --immutable' : FROZEN_INSTALL[name];
  return {
    name,
    version,
    major,
    isBerry,
    locks: winner ? [...new Set([winner, ...present])].map(([file]) => file) : [],
    install: winner?.[1] === name ? frozen : `${name} install`,
  };
}

/** `npm init` writes a test script that only fails, and people write ones that only pass. */
const RUNS_NOTHING = /Error: no test specified|^(?:echo [^&;|`$]*(?:&& |$))?(?:exit \d|true|:)?$/;

const SCRIPTS: readonly CommandName[] = ['build', 'test', 'lint', 'start'];

export function scriptCommands(manager: ManagerName, scripts: PackageJson['scripts']): Commands {
  const commands: { [name in CommandName]?: string } = {};
  for (const name of SCRIPTS) {
    const command = scripts.find((script) => script.name === name)?.command.trim();
    if (!command || (name === 'test' && RUNS_NOTHING.test(command))) continue;
    // `bun test` would start Bun's own runner in place of the script.
    const isShort = manager !== 'bun' && (name === 'test' || name === 'start');
    commands[name] = isShort ? `${manager} ${name}` : `${manager} run ${name}`;
  }
  return commands;
}
