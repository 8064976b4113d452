import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** By convention, a package has the namespace of its name, which its core and its abstractions share. */
export const imports: ImportRules = {
  importedAs(name) {
    const own = name.toLowerCase();
    const shared = own.replace(/\.(?:abstractions|core|common|v\d+)$/, '');
    return [own, shared.replace(/^awssdk\b/, 'amazon')];
  },
  guessedAs: (name) => [name.toLowerCase().replaceAll('.', '')],
  keysOf: (specifier) => prefixesOf(specifier.toLowerCase(), '.'),
};
