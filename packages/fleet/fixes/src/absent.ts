// What to say of a name that is among no project's packages.
import type { Files } from './files';
import { placeInPoms } from './jvm/poms';

/** A POM can set the version of a package that only comes in through another, if at all. */
export function onlyManaged(name: string, files: Files): string | undefined {
  const place = name.includes(':') ? placeInPoms(name, files) : undefined;
  return (
    place &&
    `${place} sets the version of ${name}, but no project depends on it directly, so whether it is installed is not known`
  );
}
