import { listOf, mappingOf, parseMapping, stringOf, stringsOf, type Mapping } from '../documents';
import type { Files } from '../files';
import type { Manager, Workbench } from '../recipe';
import { openText } from '../text/manager';
import { versionsFrom } from '../text/sources';
import { headersFor, isWebAddress } from '../user/logins';
import { feedsFor } from './feeds';

export function openNuGet(file: string, files: Files, workbench: Workbench): Manager {
  const feeds = feedsFor(workbench, files, file);

  async function get(url: string): Promise<Mapping> {
    const headers = headersFor(url, feeds.logins, feeds.addresses);
    return parseMapping('.json', (await workbench.fetch(url, { headers }))?.toString() ?? '');
  }

  return openText(file, files, {
    ecosystem: 'nuget',
    tool: 'NuGet',
    locks: ['**/packages.lock.json', '**/packages.*.lock.json'],
    relockCommand: () => 'dotnet restore --force-evaluate',
    isPrerelease: (version) => /^[^+]*-/.test(version),
    versionsOf: (name) =>
      versionsFrom(name, feeds.feedsOf(name), async ({ url }) => {
        const resources = listOf((await get(url)).resources).map(mappingOf);
        const base =
          stringOf(resources.find((one) => one['@type'] === 'PackageBaseAddress/3.0.0')?.['@id']) ??
          '';
        const list = `${base.replace(/\/$/, '')}/${encodeURIComponent(name.toLowerCase())}/index.json`;
        return isWebAddress(base) ? stringsOf((await get(list)).versions) : [];
      }),
  });
}
