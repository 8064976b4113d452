// The Maven repositories to ask for versions: the build's and the user's, behind the user's mirrors.
import { children, childText, type XmlElement } from '@codegenie/parsers';
import { xmlIn } from '../documents';
import type { Files } from '../files';
import type { Workbench } from '../recipe';
import { isWebAddress } from '../user/logins';
import { textAt } from '../user/settings';

export interface Repository {
  readonly id: string;
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
}

const CENTRAL = { id: 'central', url: 'https://repo.maven.apache.org/maven2' };
const SHORTHANDS = [
  { id: 'google', url: 'https://dl.google.com/dl/android/maven2' },
  { id: 'gradlePluginPortal', url: 'https://plugins.gradle.org/m2' },
];
const GRADLE_URL =
  /\bmaven\s*(?:\(\s*(?:url\s*=\s*)?|\{[^{}]*?\b(?:url|setUrl)\s*[=(]?\s*)(?:uri\s*\(\s*)?["']([^"']+)["']/g;

function repositoryOf(element: XmlElement): Repository {
  return { id: childText(element, 'id') ?? '', url: childText(element, 'url') ?? '' };
}

function namedByBuild(files: Files): Repository[] {
  const scripts = files
    .list('**/*.gradle', '**/*.gradle.kts')
    .map((file) => files.text(file))
    .join('\n');
  return [
    ...files
      .list('**/pom.xml')
      .flatMap((file) => children(xmlIn(files.read(file)), 'repositories', 'repository'))
      .map(repositoryOf),
    ...Array.from(scripts.matchAll(GRADLE_URL), ([, url = '']) => ({ id: '', url })),
    ...SHORTHANDS.filter(({ id }) => new RegExp(`\\b${id}\\s*[({]`).test(scripts)),
  ];
}

function isMirrored(mirrorOf: string, id: string): boolean {
  const patterns = mirrorOf.split(',').map((one) => one.trim());
  return (
    !patterns.includes(`!${id}`) && [id, '*', 'external:*'].some((one) => patterns.includes(one))
  );
}

export function repositoriesFor({ env, home }: Workbench, files: Files): Repository[] {
  const settings = xmlIn(textAt(home, '.m2/settings.xml'));
  const expanded = (text = ''): string =>
    text.replace(/\$\{env\.(\w+)\}/g, (_, name: string) => env[name] ?? '');
  /** A login goes by id, so only an address from the user's own settings gets one. */
  function own(element: XmlElement): Repository {
    const { id, url } = repositoryOf(element);
    const server = children(settings, 'servers', 'server').find(
      (one) => childText(one, 'id') === id,
    );
    const login =
      server &&
      `${expanded(childText(server, 'username'))}:${expanded(childText(server, 'password'))}`;
    return {
      id,
      url: expanded(url),
      ...(login && {
        headers: { authorization: `Basic ${Buffer.from(login).toString('base64')}` },
      }),
    };
  }
  const active = children(settings, 'activeProfiles', 'activeProfile').map(({ text }) =>
    text.trim(),
  );
  const users = children(settings, 'profiles', 'profile')
    .filter(
      (one) =>
        active.includes(childText(one, 'id') ?? '') ||
        childText(one, 'activation', 'activeByDefault') === 'true',
    )
    .flatMap((profile) => children(profile, 'repositories', 'repository').map(own));
  const named = [...users, ...namedByBuild(files)];
  const all = [...(named.some(({ id }) => id === 'central') ? [] : [CENTRAL]), ...named].map(
    (one) => {
      const mirror = children(settings, 'mirrors', 'mirror').find((it) =>
        isMirrored(childText(it, 'mirrorOf') ?? '', one.id),
      );
      return mirror ? own(mirror) : one;
    },
  );
  return all.filter(
    ({ url }, at) => isWebAddress(url) && all.findIndex((one) => one.url === url) === at,
  );
}
