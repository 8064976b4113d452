import { numberOrText, type Dialect, type Key } from '../dialect';
import { semver } from './semver';

/** Unlike Semantic Versioning, pub orders builds: `1.0.0+1` comes after `1.0.0`. */
function parse(text: string): Key | undefined {
  const version = semver.parse(text);
  const build = text.split('+')[1]?.split('.').map(numberOrText) ?? [];
  return version === undefined ? undefined : [version, build];
}

export const pub: Dialect<Key> = {
  ...semver,
  parse,
  // `^0.0.3` reaches to 0.1.0, and no space is needed between two bounds.
  rewrite: (range) =>
    range
      .replace(/^any$/, '*')
      .replace(/\^(?=0\.0\.)/, '~')
      .replace(/(?<=\w)(?=[<>])/g, ' '),
};
