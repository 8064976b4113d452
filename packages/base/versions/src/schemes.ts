import type { Dialect } from './dialect';
import { composer } from './dialects/composer';
import { conda } from './dialects/conda';
import { conan, minimum } from './dialects/dotted';
import { hex } from './dialects/hex';
import { javaText, loose, runtimeText, splitVariant } from './dialects/loose';
import { maven } from './dialects/maven';
import { pep440 } from './dialects/pep440';
import { pub } from './dialects/pub';
import { rubygems } from './dialects/rubygems';
import { cargo, npm, nuget, semver } from './dialects/semver';
import { swift } from './dialects/swift';
import * as pins from './pins';
import { LONGEST } from './range';

/** A purl type, `tag` for an image's tag or an action's ref, or what `runtimeScheme` gives. */
export type Scheme =
  | 'npm'
  | 'cargo'
  | 'golang'
  | 'nuget'
  | 'pypi'
  | 'maven'
  | 'gem'
  | 'composer'
  | 'hex'
  | 'pub'
  | 'swift'
  | 'conan'
  | 'vcpkg'
  | 'bazel'
  | 'conda'
  | 'generic'
  | 'tag'
  | 'runtime'
  | 'runtime:java'
  | 'runtime:php'
  | 'runtime:elixir';

interface Rules {
  readonly dialect: Dialect<unknown>;
  /** Loose schemes have this: it takes off what is not part of the version. */
  readonly tidy?: (text: string) => string;
  readonly pin?: (range: string) => string | undefined;
  readonly emptyMeansAny?: true;
}

export const SCHEMES: Readonly<Record<Scheme, Rules>> = {
  npm: { dialect: npm, pin: pins.npmPin, emptyMeansAny: true },
  cargo: { dialect: cargo, pin: pins.cargoPin },
  golang: { dialect: semver, pin: pins.goPin },
  nuget: { dialect: nuget, pin: pins.nugetPin },
  pypi: { dialect: pep440, pin: pins.pythonPin },
  maven: { dialect: maven, pin: pins.mavenPin },
  gem: { dialect: rubygems, pin: pins.gemPin },
  composer: { dialect: composer, pin: pins.composerPin },
  hex: { dialect: hex, pin: pins.hexPin },
  pub: { dialect: pub, pin: pins.pubPin },
  swift: { dialect: swift, pin: pins.swiftPin },
  conan: { dialect: conan, pin: pins.conanPin },
  vcpkg: { dialect: minimum },
  bazel: { dialect: minimum },
  conda: { dialect: conda, pin: pins.condaPin },
  generic: { dialect: minimum },
  tag: { dialect: loose, tidy: (text) => text },
  runtime: { dialect: loose, tidy: runtimeText },
  'runtime:java': { dialect: loose, tidy: javaText },
  'runtime:elixir': {
    dialect: { ...loose, rewrite: (range) => hex.rewrite?.(range) ?? range },
    tidy: runtimeText,
  },
  'runtime:php': { dialect: { ...loose, pessimistic: composer.pessimistic }, tidy: runtimeText },
};

export function runtimeScheme(name: string): Scheme {
  return name === 'java' || name === 'php' || name === 'elixir' ? `runtime:${name}` : 'runtime';
}

function versionIn(scheme: Scheme, text: string): unknown {
  const { dialect, tidy } = SCHEMES[scheme];
  if (text.length > LONGEST) return undefined;
  return dialect.parse(tidy ? splitVariant(tidy(text))[0].replace(/(?:\.[x*])+$/, '') : text);
}

/** Negative if `a` is the older. Undefined unless both are versions. */
export function compareVersions(scheme: Scheme, a: string, b: string): number | undefined {
  const left = versionIn(scheme, a);
  const right = versionIn(scheme, b);
  if (left === undefined || right === undefined) return undefined;
  return SCHEMES[scheme].dialect.compare(left, right);
}

/** `compareVersions` for many comparisons of the same texts, each of which it reads once. */
export function versionOrder(scheme: Scheme): (a: string, b: string) => number | undefined {
  const { dialect } = SCHEMES[scheme];
  const read = new Map<string, unknown>();
  function versionOf(text: string): unknown {
    if (!read.has(text)) read.set(text, versionIn(scheme, text));
    return read.get(text);
  }
  return (a, b) => {
    const left = versionOf(a);
    const right = versionOf(b);
    return left === undefined || right === undefined ? undefined : dialect.compare(left, right);
  };
}

/** The oldest first, and then whatever is not a version, by code unit. */
export function sortVersions(scheme: Scheme, texts: Iterable<string>): string[] {
  const read = [...texts].sort().map((text) => ({ text, version: versionIn(scheme, text) }));
  const versions = read
    .filter(({ version }) => version !== undefined)
    .sort((a, b) => SCHEMES[scheme].dialect.compare(a.version, b.version));
  return [...versions, ...read.filter(({ version }) => version === undefined)].map(
    ({ text }) => text,
  );
}
