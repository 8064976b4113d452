// Upgrades one package of a made-up repository. The user's proxy leads nowhere, so nothing but
// the test's own server can be reached.
import {
  makeFolder,
  makeRepository,
  serveFiles,
  type FileTree,
  type StaticServer,
} from '@codegenie/testing';
import { join } from 'node:path';
import { planFixes, type FixOptions } from '../src';
import type { Goal } from '../src/options';
import type { PackageVersion } from '../src/report';

export interface Setup extends Partial<FixOptions> {
  home?: FileTree;
  tool?: { PATH: string };
  /** In place of the upgrade. */
  goal?: Goal;
  /** The folder of the repository in which to run. */
  folder?: string;
}

/** A new server for each test of the file, and the function that plans an upgrade such as `leaf@1.0.1`. */
export function useRegistry() {
  const registry = {} as StaticServer;
  beforeEach(async () => Object.assign(registry, await serveFiles()));
  afterEach(() => registry.close());

  async function upgrade(
    files: FileTree,
    wanted: string,
    { home, tool, goal, folder = '.', env: more, ...options }: Setup = {},
  ) {
    const [name, version] = wanted.split('@');
    const proxies = {
      http_proxy: registry.url,
      https_proxy: registry.url,
      no_proxy: '127.0.0.1,localhost',
    };
    const env = { PATH: tool?.PATH ?? makeFolder(), HOME: makeFolder(home), ...proxies, ...more };
    const plan = await planFixes(
      join(makeRepository(files), folder),
      goal ?? { kind: 'upgrade', name, version },
      { env, sandbox: 'none', ...options },
    );
    return {
      ...plan,
      after: Object.fromEntries(plan.changes.map(({ file, after }) => [file, String(after)])),
    };
  }

  const logins = () => [...new Set(registry.requests.map(({ authorization }) => authorization))];
  return { registry, upgrade, logins };
}

export const basic = (login: string) => `Basic ${btoa(login)}`;

export const stays = (reason: string, message: string) => [
  { reason, message: expect.stringContaining(message) },
];

/** The goal of removing one flaw, which only this version has. */
export function flawIn(file: string, one: PackageVersion, fixedIn?: string): Goal {
  const flaw = { id: 'TEST-1', aliases: [] };
  return {
    kind: 'advisories',
    findings: [{ ...flaw, package: one, file }],
    flawsOf: ({ name, version }) =>
      name === one.name && version === one.version ? [{ ...flaw, fixedIn }] : [],
  };
}
