// The packages that a RUN instruction installs by name. They are in the image, and in no manifest or lock.
import { ecosystemOf, type EcosystemName } from '@codegenie/lockfiles/ecosystems';
import type { Install } from './facts';
import { unquoted, wordsOf, type Instruction } from './instructions';

interface Installer {
  readonly ecosystem: EcosystemName;
  readonly start: RegExp;
  /** The letters of its short options that take a value. */
  readonly valued: string;
}

function installer(ecosystem: EcosystemName, start: string, valued: string): Installer {
  return { ecosystem, start: new RegExp(`(?:^|[\\s/])${start} `), valued };
}

const OPTIONS = String.raw`(?:-\S{1,80} |global ){0,8}`;
const INSTALLERS: readonly Installer[] = [
  installer('pypi', String.raw`(?:pip[\d.]*|pipx|uv tool) ${OPTIONS}install`, 'Ccefiprt'),
  installer('npm', `(?:npm|pnpm|bun|yarn) ${OPTIONS}(?:install|i|add)`, 'CFw'),
  installer('gem', 'gem install', 'Pginpsv'),
  installer('golang', 'go install', 'Cp'),
  installer('cargo', 'cargo b?install', 'FZj'),
  installer('composer', 'composer (?:global )?require', 'd'),
  installer('nuget', 'dotnet tool install', 'av'),
];

/** After any other long option, the next word is not kept: it may be a secret. */
const SWITCH =
  /^--(?:no-[\w-]+|save[\w-]*|ignore-[\w-]+|prefer-[\w-]+|frozen[\w-]*|force[\w-]*|global|upgrade|user|system|quiet|silent|verbose|locked|pre|dev|exact|production|offline|immutable|pure-lockfile|non-interactive|unsafe-perm|legacy-peer-deps|break-system-packages|disable-pip-version-check|require-hashes|compile)$/;
/** Their values are known to be no packages. */
const VALUED =
  /^--?(?:[\w-]*(?:url|dir|host|path|binary|platform|folder|strategy|features|version|settings|mode|timeout|flags|token|password|cert)|requirement|constraint|editable|find-links|target|prefix|root|python|group|extra|registry|cache|omit|include|only|filter|workspace|loglevel|location|source|git|tags?|branch|rev|bin|proxy|retries|progress-bar|root-user-action)$/i;

/** Nearly every image brings these up to date, and they only install others. */
const PACKAGE_MANAGERS = new Set(
  'pip setuptools wheel pipx pipenv poetry pdm uv npm pnpm yarn corepack bundler'.split(' '),
);

const NAME = /^@?[a-z][\w./-]*(?=$|[@:[<>=~!])(?!:\/\/)/i;
const ARCHIVE = /\.(?:whl|gem|tgz|gz|zip|txt)$/;
/** The lists that are read, or that a build makes from one. */
const KNOWN_LIST = /requirements.{0,200}\.(?:txt|in)$|^\/dev\/|\$/;
const UNNAMED = Symbol('packages that have no name here');

function meaningOf(
  word: string,
  before: string,
  { ecosystem, valued }: Installer,
): string | typeof UNNAMED | undefined {
  if (ecosystem === 'pypi' && /^(?:-r|--requirement)$/.test(before))
    return KNOWN_LIST.test(word) ? undefined : UNNAMED;
  const isShort = /^-\w$/.test(before);
  if (isShort ? valued.includes(before.slice(1)) : !SWITCH.test(before) && VALUED.test(before))
    return undefined;
  if (/^(?:git\+|https?:)/.test(word)) return UNNAMED;
  const name = NAME.exec(word)?.[0];
  if (name === undefined || ARCHIVE.test(name) || PACKAGE_MANAGERS.has(name)) return undefined;
  // Without a version, Go builds a package of the module at hand.
  if (ecosystem === 'golang' && !word.includes('@')) return undefined;
  const mayBeValue = /^--[^=]+$/.test(before) && !SWITCH.test(before);
  return mayBeValue ? UNNAMED : ecosystemOf(ecosystem).canonicalName(name);
}

export function installsOf({ keyword, rest, line }: Instruction): Install[] {
  if (keyword !== 'RUN') return [];
  return rest.split(/&&|[;|]/).flatMap((written) => {
    const command = wordsOf(written.replace(/\s(?:#|\d?>).*/, ''))
      .map(unquoted)
      .join(' ');
    return INSTALLERS.flatMap((one): Install | [] => {
      const found = one.start.exec(command);
      const words = found ? command.slice(found.index + found[0].length).split(' ') : [];
      const meanings = words.map((word, at) => meaningOf(word, words[at - 1] ?? '', one));
      const packages = meanings.filter((meaning) => typeof meaning === 'string');
      const { ecosystem } = one;
      if (meanings.includes(UNNAMED)) return { ecosystem, packages, has_others: true, line };
      return packages.length > 0 ? { ecosystem, packages, line } : [];
    });
  });
}
