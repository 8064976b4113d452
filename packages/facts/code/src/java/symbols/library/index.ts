// The part of the JDK that values of a repository's own types pass through, and the types that most often
// choose an overload. A method that is listed has all of its overloads, or takes `Object...`. A type
// has all of its supertypes, apart from those of `java.lang.constant` and `java.lang.invoke`.
import { CONTAINER_PACKAGES } from './container';
import { CORE_PACKAGES } from './core';
import { IO_PACKAGES } from './io';
import { REFLECTION_PACKAGES } from './reflection';
import { VALUE_PACKAGES } from './value';

export const library: readonly string[] = [
  ...CORE_PACKAGES,
  ...CONTAINER_PACKAGES,
  ...IO_PACKAGES,
  ...REFLECTION_PACKAGES,
  ...VALUE_PACKAGES,
];
