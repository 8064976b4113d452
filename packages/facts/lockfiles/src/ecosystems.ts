// The registry. Every list of ecosystems elsewhere is derived from it, and it loads no reader.
import { CodegenieError } from '@codegenie/errors';
import { bazel } from './bazel/ecosystem';
import { cocoapods } from './cocoapods/ecosystem';
import { conan } from './conan/ecosystem';
import { conda } from './conda/ecosystem';
import { cpp } from './cpp/ecosystem';
import { dart } from './dart/ecosystem';
import { dotnet } from './dotnet/ecosystem';
import type { Ecosystem } from './ecosystem';
import { elixir } from './elixir/ecosystem';
import { go } from './go/ecosystem';
import { javascript } from './javascript/ecosystem';
import { jvm } from './jvm/ecosystem';
import { php } from './php/ecosystem';
import { python } from './python/ecosystem';
import { ruby } from './ruby/ecosystem';
import { rust } from './rust/ecosystem';
import { swift } from './swift/ecosystem';
import { vcpkg } from './vcpkg/ecosystem';

export type { Ecosystem };

export const ECOSYSTEMS = [
  javascript,
  python,
  go,
  rust,
  jvm,
  ruby,
  php,
  dotnet,
  elixir,
  dart,
  swift,
  cocoapods,
  cpp,
  conan,
  vcpkg,
  bazel,
  conda,
] as const;

type IdsOf<All> = { readonly [At in keyof All]: All[At] extends Ecosystem<infer Id> ? Id : never };

/** The purl types, in the registry's order. */
export const ECOSYSTEM_NAMES = ECOSYSTEMS.map(({ id }) => id) as unknown as IdsOf<
  typeof ECOSYSTEMS
>;

/** A purl type. */
export type EcosystemName = (typeof ECOSYSTEMS)[number]['id'];

const BY_ID = new Map<string, Ecosystem<EcosystemName>>(ECOSYSTEMS.map((one) => [one.id, one]));

/** Throws for an unknown one: another ecosystem's rules would give an answer that only looks right. */
export function ecosystemOf(id: string): Ecosystem<EcosystemName> {
  const ecosystem = BY_ID.get(id);
  if (ecosystem) return ecosystem;
  throw new CodegenieError(
    'FACTS_UNAVAILABLE',
    `this version of codegenie knows no ecosystem "${id}"`,
    'if a later version stored these facts, upgrade or gather again',
  );
}

/** The names that people call a package by: its own, and in Maven the artifact's alone. */
export function spellingsOf(ecosystem: Ecosystem, name: string): string[] {
  const short = ecosystem.isGroupOptional && ecosystem.splitName?.(name)?.name;
  return short ? [name, short] : [name];
}

export { shellWord } from './folders';
