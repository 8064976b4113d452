import type { Ecosystem } from '../ecosystem';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

/** crates.io lets no two crates differ only by case, or by `-` and `_`. */
function canonicalName(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

export const rust: Ecosystem<'cargo'> = {
  id: 'cargo',
  aliases: [],
  runtimes: ['rust'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS, settings: ['**/build.rs'] },
  versions: 'cargo',
  osv: 'crates.io',
  canonicalName,
  imports: {
    importedAs: (name) => [canonicalName(name)],
    // A package can name its library as it likes: `md-5` has `md5`, and `rust-ini` has `ini`.
    guessedAs: (name) => [canonicalName(name).replace(/^rust-|-(?:rs|rust)$|-(?=\d)/, '')],
    keysOf: (_specifier, root) => [canonicalName(root)],
  },
  frameworks: FRAMEWORKS,
  tests: {
    extensions: ['rs'],
    usual: ['**/*.rs'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
};
