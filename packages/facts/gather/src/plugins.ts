import { loadConfig, type Settings } from '@codegenie/config';
import { CodegenieError } from '@codegenie/errors';
import type { LoadOptions } from '@codegenie/plugin-loader';
import type { Probe } from '@codegenie/probe-contract';
import { kindOf, realPathOf } from '@codegenie/safe-fs';
import { join, resolve } from 'node:path';
import type { PlaceOptions } from './options';
import { homeOf, type Site } from './site';

type ProbesFor = (languages: readonly string[]) => { probe: Probe; digest: string }[];

export interface Plugins {
  /** Name → tree digest. */
  readonly digests: Readonly<Record<string, string>>;
  /** Imports them, or recalls their descriptors. */
  open(options: Pick<LoadOptions, 'task' | 'descriptorCache' | 'logger'>): Promise<ProbesFor>;
}

function isFolder(path: string): boolean {
  return kindOf(realPathOf(path) ?? path) === 'folder';
}

/** The flag's folder, the user's setting, or `~/.codegenie/plugins`. A repository has no say in it. */
function locate(
  flag: string | undefined,
  settings: Settings,
  home: string | undefined,
  mayBeMissing: boolean,
): string | undefined {
  const inHome = (base: string): string =>
    resolve(
      base,
      '.codegenie',
      (settings.plugins ?? 'plugins').replace(/^~(?=\/|$)/, () => base),
    );
  const folder = flag === undefined ? home && inHome(home) : resolve(flag);
  const wasNamed = (flag ?? settings.plugins) !== null;
  if (folder === undefined || !wasNamed || mayBeMissing || isFolder(folder)) return folder;
  throw new CodegenieError(
    'PATH_NOT_FOUND',
    `there is no plugins folder ${folder}`,
    'correct the path, or make one with "codegenie plugins new"',
  );
}

/** Where the user's plugins are. A folder that they named themselves must exist, unless `mayBeMissing`. */
export async function pluginsFolder(
  options: Pick<PlaceOptions, 'plugins' | 'home'> & { readonly mayBeMissing?: boolean } = {},
): Promise<string> {
  const home = homeOf(options);
  const folder = locate(
    options.plugins,
    (await loadConfig({ home })).settings,
    home,
    options.mayBeMissing ?? false,
  );
  if (folder === undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      'there is no home folder to hold plugins',
      'give --plugins <dir>',
    );
  return folder;
}

/** Verifies the user's plugins, running none of them. Undefined if there are none. */
export async function findPlugins(
  { settings, home }: Site,
  options: PlaceOptions,
): Promise<Plugins | undefined> {
  const folder = locate(options.plugins, settings, home, false);
  if (folder === undefined || !isFolder(folder)) return undefined;
  const { LOCK_FILE, openCatalog, rejectionToError, verifyPlugins } =
    await import('@codegenie/plugin-loader');
  const verified = await verifyPlugins(folder, join(folder, LOCK_FILE));
  if (!verified.ok) throw rejectionToError(verified.problem);
  return {
    digests: Object.fromEntries(verified.value.map(({ name, digest }) => [name, digest])),
    async open(loadOptions): Promise<ProbesFor> {
      const catalog = await openCatalog(verified.value, loadOptions);
      if (!catalog.ok) throw rejectionToError(catalog.problem);
      return (languages) => {
        const chosen = catalog.value.resolve({ task: loadOptions.task, languages });
        if (!chosen.ok) throw rejectionToError(chosen.problem);
        return chosen.value;
      };
    },
  };
}
