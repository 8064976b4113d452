import type { Dialect, Key } from '../dialect';
import { semver } from './semver';

/** Elixir's requirements, such as `~> 1.2 or >= 2.1.0 and < 3.0.0`. */
export const hex: Dialect<Key> = {
  ...semver,
  pessimistic: ['~>', '~='],
  rewrite: (range) => range.replace(/\bor\b/g, '||').replace(/\band\b/g, ' '),
};
