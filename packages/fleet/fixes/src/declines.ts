// Reasons not to try a fix that several recipes share.
import { CodegenieError } from '@codegenie/errors';
import { withoutLogin } from './user/logins';

export function vendored(folder: string, command: string): CodegenieError {
  return new CodegenieError(
    'SETUP_NEEDED',
    `${folder} holds copies of the packages, which would keep the old versions`,
    `make the change yourself, and run "${command}"`,
  );
}

/** A registry that lacks a package says nothing of whether a fix exists. */
export function notListed(name: string, registries: readonly string[]): CodegenieError {
  const asked = registries.map(withoutLogin).join(', ') || 'any registry that can be asked';
  return new CodegenieError(
    'REGISTRY_UNAVAILABLE',
    `the versions of ${name} are not listed by ${asked}`,
    'name its registry, with any login, in your own settings',
  );
}
