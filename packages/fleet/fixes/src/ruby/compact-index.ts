// Reads `info/<gem>` from a gem server, through the user's mirror and with their login for its host.
import { join } from 'node:path';
import { notListed } from '../declines';
import { parseMapping, stringOf } from '../documents';
import type { Registry, Requirement, Workbench } from '../recipe';
import { headersFor, hostOf, isWebAddress, loginAt, loginIn, withoutLogin } from '../user/logins';
import { textAt } from '../user/settings';

/** How Bundler turns a setting into the name of a variable. */
function keyOf(setting: string): string {
  return `BUNDLE_${setting.replaceAll('.', '__').replaceAll('-', '___').toUpperCase()}`;
}

function settingOf({ env, home }: Workbench, ...names: string[]): string | undefined {
  const saved = parseMapping(
    '.yml',
    textAt(env.BUNDLE_USER_CONFIG || join(home, '.bundle/config')),
  );
  return names.map((name) => env[keyOf(name)] ?? stringOf(saved[keyOf(name)])).find(Boolean);
}

function mirrorOf(workbench: Workbench, remote: string): string | undefined {
  return settingOf(workbench, 'mirror.all', `mirror.${remote}`, `mirror.${hostOf(remote)}`);
}

/** The user's mirrors of these remotes, without their logins, as Bundler's own config file. */
export function mirrorsFor(workbench: Workbench, remotes: readonly string[]): string {
  const lines = remotes.flatMap((remote) => {
    const mirror = mirrorOf(workbench, remote);
    return mirror ? `${keyOf(`mirror.${remote}`)}: ${JSON.stringify(withoutLogin(mirror))}\n` : [];
  });
  return `---\n${lines.join('')}`;
}

/** A line is `1.2.0-java rack:>= 2&< 4,base64:>= 0|checksum:…`. */
function releasesIn(info: string): Map<string, Requirement[]> {
  const releases = new Map<string, Requirement[]>();
  for (const [, version = '', platform, needs = ''] of info.matchAll(
    /^(\d[^\s-]*)(-\S+)? ([^|\n]*)/gm,
  )) {
    const requirements = Array.from(
      needs.matchAll(/([^,:]+):([^,]+)/g),
      ([, name = '', range = '']) => ({
        name,
        range: range.replaceAll('&', ', '),
      }),
    );
    if (platform === undefined || !releases.has(version)) releases.set(version, requirements);
  }
  return releases;
}

export function openCompactIndex(
  workbench: Workbench,
  remotesOf: (name: string) => readonly string[],
): Registry {
  async function read(name: string): Promise<Map<string, Requirement[]>> {
    for (const remote of remotesOf(name)) {
      const mirror = mirrorOf(workbench, remote);
      const base = withoutLogin(mirror ?? remote);
      const [user, ...password] = (settingOf(workbench, base, hostOf(base)) ?? '').split(':');
      const logins = [...loginIn(mirror ?? ''), ...loginAt(base, user, password.join(':'))];
      const url = `${base.replace(/\/$/, '')}/info/${encodeURIComponent(name)}`;
      const headers = headersFor(url, logins, mirror ? [mirror] : []);
      const info = isWebAddress(base) ? await workbench.fetch(url, { headers }) : undefined;
      if (info) return releasesIn(info.toString());
    }
    throw notListed(name, remotesOf(name));
  }

  const known = new Map<string, ReturnType<typeof read>>();
  function releasesOf(name: string): ReturnType<typeof read> {
    const releases = known.get(name) ?? read(name);
    known.set(name, releases);
    return releases;
  }

  return {
    isFlat: true,
    versionsOf: async (name) => [...(await releasesOf(name)).keys()],
    requirementsOf: async (name, version) => (await releasesOf(name)).get(version) ?? [],
  };
}
