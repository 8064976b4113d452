import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** Well-known gems whose files and constants are not named after them. */
const NAMES = new Map([
  ['railties', ['rails']],
  ['actionpack', ['actioncontroller', 'actiondispatch', 'abstractcontroller']],
  ['rspec-core', ['rspec']],
  ['rubyzip', ['zip']],
]);

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[-_/]/g, '');
}

/** By convention, `rack-test` has the file `rack/test` and the constant `Rack::Test`. */
export const imports: ImportRules = {
  importedAs: (name) => [
    keyOf(name),
    keyOf(name.replace(/^ruby-|-(?:ruby|rb)$/, '')),
    ...(NAMES.get(name) ?? []),
  ],
  keysOf: (specifier) =>
    prefixesOf(specifier.replace(/\.rb$/, '').replace(/::|\./g, '/'), '/').map(keyOf),
};
