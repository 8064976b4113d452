// The feeds that the user's and the repository's nuget.config files name.
import { foldersAbove } from '@codegenie/answer-kit';
import { attributeOf, children, type XmlElement } from '@codegenie/parsers';
import { posix } from 'node:path';
import { xmlIn } from '../documents';
import type { Files } from '../files';
import type { Workbench } from '../recipe';
import { isWebAddress, loginAt, type Login } from '../user/logins';
import { textAt } from '../user/settings';

const NUGET_ORG = 'https://api.nuget.org/v3/index.json';

export interface Feeds {
  feedsOf(name: string): { url: string }[];
  readonly logins: readonly Login[];
  /** The user's own. */
  readonly addresses: readonly string[];
}

/** The `add` entries of a section. A `clear` drops those before it, in any file. */
function entriesOf(
  sections: readonly (XmlElement | undefined)[],
  start: [string, string][] = [],
): Map<string, string> {
  const entries = new Map(start);
  for (const entry of sections.flatMap((section) => section?.children ?? [])) {
    if (entry.name === 'clear') entries.clear();
    if (entry.name === 'add')
      entries.set(attributeOf(entry, 'key') ?? '', attributeOf(entry, 'value') ?? '');
  }
  return entries;
}

/** The keys of the feeds whose pattern fits a name best, if there are any patterns. */
function mappedTo(
  name: string,
  configs: readonly (XmlElement | undefined)[],
): string[] | undefined {
  const patterns = configs
    .flatMap((config) => children(config, 'packageSourceMapping', 'packageSource'))
    .flatMap((feed) =>
      children(feed, 'package').map((one) => ({
        key: attributeOf(feed, 'key') ?? '',
        text: (attributeOf(one, 'pattern') ?? '').toLowerCase(),
      })),
    );
  const fitting = patterns.filter(
    ({ text }) => text === name || (text.endsWith('*') && name.startsWith(text.slice(0, -1))),
  );
  const rankOf = ({ text }: { text: string }): number => (text === name ? Infinity : text.length);
  const best = Math.max(...fitting.map(rankOf));
  return patterns.length === 0
    ? undefined
    : fitting.filter((one) => rankOf(one) === best).map(({ key }) => key);
}

export function feedsFor({ env, home }: Workbench, files: Files, file: string): Feeds {
  const user = xmlIn(textAt(home, '.nuget/NuGet/NuGet.Config'));
  const named = files
    .list()
    .filter((path) => posix.basename(path).toLowerCase() === 'nuget.config');
  const projects = foldersAbove(file)
    .reverse()
    .flatMap((folder) => named.filter((path) => posix.dirname(path) === folder));
  const configs = [user, ...projects.map((path) => xmlIn(files.read(path)))];
  const sectionsOf = (name: string, some = configs): XmlElement[] =>
    some.flatMap((one) => children(one, name));
  const feeds = entriesOf(sectionsOf('packageSources'), user ? [] : [['nuget.org', NUGET_ORG]]);
  const disabled = entriesOf(sectionsOf('disabledPackageSources'));

  // A login goes by a feed's key, so it counts only with the address that the user gave that key.
  const own = entriesOf(sectionsOf('packageSources', [user]));
  const expanded = (text = ''): string =>
    text.replace(/%(\w+)%/g, (whole, name: string) => env[name] ?? whole);
  const logins = [...own].flatMap(([key, url]) => {
    const fields = entriesOf(
      children(user, 'packageSourceCredentials', key.replaceAll(' ', '_x0020_')),
    );
    return loginAt(
      url,
      expanded(fields.get('Username')),
      expanded(fields.get('ClearTextPassword')),
    );
  });
  return {
    logins,
    addresses: [...own.values()],
    feedsOf(name): { url: string }[] {
      const keys = mappedTo(name.toLowerCase(), configs) ?? [...feeds.keys()];
      return keys
        .filter((key) => disabled.get(key)?.toLowerCase() !== 'true')
        .map((key) => ({ url: feeds.get(key) ?? '' }))
        .filter(({ url }) => isWebAddress(url));
    },
  };
}
