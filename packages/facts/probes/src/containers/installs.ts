// The packages that a RUN instruction installs by name. They are in the image, and in no manifest or lock.
import { ecosystemOf, type EcosystemName } from '@codegenie/lockfiles/ecosystems';
import type { Install } from './facts';
import { unquoted, wordsOf, type Instruction } from './instructions';

/** How each command starts. */
const INSTALLERS: readonly (readonly [EcosystemName, RegExp])[] = [
  ['pypi', /(?:^|[\s/])(?:pip[\d.]*|pipx|uv tool) (?:-\S+ )*install /],
  ['npm', /(?:^|[\s/])(?:npm|pnpm|bun|yarn) (?:-\S+ |global )*(?:install|i|add) /],
  ['gem', /(?:^|[\s/])gem install /],
  ['golang', /(?:^|[\s/])go install (?=.*@)/],
  ['cargo', /(?:^|[\s/])cargo b?install /],
  ['composer', /(?:^|[\s/])composer (?:global )?require /],
  ['nuget', /(?:^|[\s/])dotnet tool install /],
];

/** The options after which the next word is no package. */
const TAKES_VALUE =
  /^(?:-[Ccefirtvw]|--(?!no-)(?:[\w-]*(?:url|dir|host|path|binary|platform|folder|strategy|features|version|settings)|requirement|constraint|editable|find-links|target|prefix|root|python|group|registry|cache|omit|include|only|filter|workspace|loglevel|location|source|git|tag|branch|rev|bin|proxy|progress-bar|root-user-action))$/;

/** Nearly every image brings these up to date, and they only install others. */
const PACKAGE_MANAGERS = new Set(
  'pip setuptools wheel pipx pipenv poetry pdm uv npm pnpm yarn corepack bundler'.split(' '),
);

const NAME = /^@?[a-z][\w./-]*(?=$|[@:[<>=~!])(?!:\/\/)/i;
const ARCHIVE = /\.(?:whl|gem|tgz|gz|zip|txt)$/;

function namesAmong(words: readonly string[]): string[] {
  return words.flatMap((word, at) => {
    const name = TAKES_VALUE.test(words[at - 1] ?? '') ? undefined : NAME.exec(word)?.[0];
    return name === undefined || ARCHIVE.test(name) || PACKAGE_MANAGERS.has(name) ? [] : name;
  });
}

/** The lists that are read have "requirements" in their path, and so has most of what a build exports. */
function isUnnamed(word: string, before: string): boolean {
  if (/^(?:-r|--requirement)$/.test(before))
    return !/requirements[^]*\.(?:txt|in)$|^\/dev\/|\$/.test(word);
  return !TAKES_VALUE.test(before) && /^(?:git\+|https?:)/.test(word);
}

export function installsOf({ keyword, rest, line }: Instruction): Install[] {
  if (keyword !== 'RUN') return [];
  return rest.split(/&&|[;|]/).flatMap((written) => {
    const command = wordsOf(written.replace(/\s(?:#|\d?>).*/, ''))
      .map(unquoted)
      .join(' ');
    return INSTALLERS.flatMap(([ecosystem, start]): Install | [] => {
      const found = start.exec(command);
      const words = found ? command.slice(found.index + found[0].length).split(' ') : [];
      const packages = namesAmong(words).map((name) => ecosystemOf(ecosystem).canonicalName(name));
      if (words.some((word, at) => isUnnamed(word, words[at - 1] ?? '')))
        return { ecosystem, packages, has_others: true, line };
      return packages.length > 0 ? { ecosystem, packages, line } : [];
    });
  });
}
